## Y = spmdSendReceive (DESTINATION, SOURCE, X)
## Y = spmdSendReceive (DESTINATION, SOURCE, X, TAG)
##
## Send X to rank DESTINATION, and receive Y from rank SOURCE, both with the tag
## TAG, which is 0 by default.
##
## If DESTINATION is [], nothing is sent.  If SOURCE is [], Y is [].
##
## Example:
##   [k, n] = deal (spmdIndex (), spmdSize ());
##   u = gpuarray (magic (4));
##   halo = spmdSendReceive (mod (k, n) + 1, mod (k - 2, n) + 1, u(:, end))
##
## See also: spmdSend, spmdReceive.

function y = spmdSendReceive (varargin)
  y = __cpgpu_ranks__ ("spmdSendReceive", varargin{:});
endfunction

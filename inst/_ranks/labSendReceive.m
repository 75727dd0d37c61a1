## Y = labSendReceive (DESTINATION, SOURCE, X)
## Y = labSendReceive (DESTINATION, SOURCE, X, TAG)
##
## The older name of spmdSendReceive.
##
## Example:
##   [k, n] = deal (labindex (), numlabs ());
##   u = gpuarray (magic (4));
##   halo = labSendReceive (mod (k, n) + 1, mod (k - 2, n) + 1, u(:, end))
##
## See also: spmdSendReceive.

function y = labSendReceive (varargin)
  y = __cpgpu_ranks__ ("labSendReceive", varargin{:});
endfunction

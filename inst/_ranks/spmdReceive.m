## X = spmdReceive ()
## X = spmdReceive (SOURCE)
## X = spmdReceive (SOURCE, TAG)
## [X, SOURCE, TAG] = spmdReceive (...)
##
## Wait for the oldest message from rank SOURCE, which may be "any", with the tag
## TAG.  Without SOURCE or TAG, any will do.
##
## It is an error if the source has ended, or is itself waiting for this rank.
##
## Example:
##   spmdSend ("hello", mod (spmdIndex (), spmdSize ()) + 1, 7);
##   [x, source, tag] = spmdReceive ("any", 7)
##
## See also: spmdSend, spmdSendReceive, spmdProbe.

function [x, source, tag] = spmdReceive (varargin)
  [x, source, tag] = __cpgpu_ranks__ ("spmdReceive", varargin{:});
endfunction

## X = labReceive ()
## X = labReceive (SOURCE)
## X = labReceive (SOURCE, TAG)
## [X, SOURCE, TAG] = labReceive (...)
##
## The older name of spmdReceive.
##
## Example:
##   labSend ("hello", mod (labindex (), numlabs ()) + 1, 7);
##   [x, source, tag] = labReceive ("any", 7)
##
## See also: spmdReceive.

function [x, source, tag] = labReceive (varargin)
  [x, source, tag] = __cpgpu_ranks__ ("labReceive", varargin{:});
endfunction

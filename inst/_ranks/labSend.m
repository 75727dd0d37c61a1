## labSend (X, DESTINATIONS)
## labSend (X, DESTINATIONS, TAG)
##
## The older name of spmdSend.
##
## Example:
##   labSend (gpuarray (1:3), mod (labindex (), numlabs ()) + 1);
##   x = labReceive ()
##
## See also: spmdSend.

function labSend (varargin)
  __cpgpu_ranks__ ("labSend", varargin{:});
endfunction

## labBarrier ()
##
## The older name of spmdBarrier.
##
## Example:
##   wait (gpuDevice ());
##   labBarrier ();
##
## See also: spmdBarrier.

function labBarrier (varargin)
  __cpgpu_ranks__ ("labBarrier", varargin{:});
endfunction

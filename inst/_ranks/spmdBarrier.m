## spmdBarrier ()
##
## Wait until every rank has called this.  It does not wait for their devices;
## wait (gpuDevice ()) does.
##
## Example:
##   wait (gpuDevice ());
##   spmdBarrier ();
##
## See also: spmdIndex, spmdPlus.

function spmdBarrier (varargin)
  __cpgpu_ranks__ ("spmdBarrier", varargin{:});
endfunction

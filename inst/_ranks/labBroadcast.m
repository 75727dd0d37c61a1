## Y = labBroadcast (SOURCE, X)
## Y = labBroadcast (SOURCE)
##
## The older name of spmdBroadcast.
##
## Example:
##   start = labBroadcast (1, rand (2, "gpuArray"))
##
## See also: spmdBroadcast.

function y = labBroadcast (varargin)
  y = __cpgpu_ranks__ ("labBroadcast", varargin{:});
endfunction

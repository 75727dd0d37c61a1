## K = labindex ()
##
## The older name of spmdIndex.
##
## Example:
##   mine = labindex ():numlabs ():10
##
## See also: spmdIndex.

function index = labindex (varargin)
  index = __cpgpu_ranks__ ("labindex", varargin{:});
endfunction

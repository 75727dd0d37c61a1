## N = numlabs ()
##
## The older name of spmdSize.
##
## Example:
##   printf ("rank %d of %d\n", labindex (), numlabs ());
##
## See also: spmdSize.

function count = numlabs (varargin)
  count = __cpgpu_ranks__ ("numlabs", varargin{:});
endfunction

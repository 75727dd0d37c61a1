## N = spmdSize ()
##
## The number of ranks: the processes that mpirun, srun or cpgpu.spmd has started.
## Without them it is 1.
##
## Example:
##   printf ("rank %d of %d\n", spmdIndex (), spmdSize ());
##
## See also: spmdIndex, cpgpu.spmd.

function count = spmdSize (varargin)
  count = __cpgpu_ranks__ ("spmdSize", varargin{:});
endfunction

## K = spmdIndex ()
##
## The number of this rank, from 1 to spmdSize ().
##
## A rank is one of the processes that mpirun, srun or cpgpu.spmd has started.
## Without them there is one.  The first spmd function that a rank calls starts
## MPI, and waits until every rank has called one.
##
## Example:
##   mine = spmdIndex ():spmdSize ():10
##
## See also: spmdSize, spmdPlus, cpgpu.spmd.

function index = spmdIndex (varargin)
  index = __cpgpu_ranks__ ("spmdIndex", varargin{:});
endfunction

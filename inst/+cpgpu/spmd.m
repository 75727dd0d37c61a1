## RESULTS = cpgpu.spmd (N, F, ARG, ...)
## [RESULTS1, RESULTS2, ...] = cpgpu.spmd (N, F, ARG, ...)
##
## Run F (ARG, ...) on N ranks, each an Octave of its own with a GPU of its own if
## there are enough.  RESULTS is a 1-by-N cell of what they return, and there is
## such a cell for each output.  What they print appears as it comes, with the
## rank before each line.  Inside F, spmdIndex and its kin join the ranks.
##
## The ranks have the caller's path, folder, packages and settings of cpgpu.auto
## and cpgpu.fallback, and the functions that were defined at the prompt, in
## scripts or in a notebook's cells.  They do not have its variables, global or
## persistent ones included, and each has random seeds of its own.  Arguments and
## results are copied through files, and keep their kind.
##
## If a rank raises an error, exits or is killed, the others are ended, and the
## call raises an error that names the rank.  Ctrl-C ends them all.
##
## More than one rank needs mpirun, from Open MPI or MPICH.  They run on this
## machine, unless CPGPU_MPIRUN gives another command to start them.
##
## Example:
##   ## needs MPI
##   sums = cpgpu.spmd (2, @(x) gather (spmdPlus (x * spmdIndex ())), gpuarray (1:3))
##
## See also: spmdIndex, spmdSize, spmdPlus, spmdCat, spmdSendReceive, cpgpu.doctor.

## spmd is a keyword, so no function can be declared with that name.  Once the package is loaded,
## mex/handle/compat/packages.cc sends the call to __cpgpu_launch__.spmd_call instead.
error ("cpgpu.spmd: the package is not loaded");

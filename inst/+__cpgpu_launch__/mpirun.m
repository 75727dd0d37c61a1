## [FILE, REMEDY] = __cpgpu_launch__.mpirun ()
##
## The system's launcher, or [] if there is none, and how to get one.

function [file, remedy] = mpirun ()
  ## Fedora keeps Open MPI off the PATH.
  file = file_in_path ([getenv("PATH") ":/usr/lib64/openmpi/bin"], {"mpirun", "mpiexec"});
  remedy = "install Open MPI (apt-get install openmpi-bin, or dnf install openmpi)";
endfunction

## [STATUS, OUTPUT] = run_on_ranks (N, CODE, NAME, VALUE, ...)
##
## Run CODE, or the script of that name, on N ranks under Open MPI's mpirun, with
## the package loaded and the given environment variables set.  OUTPUT is all
## that they printed.  After 45 seconds they are ended, and STATUS is 124 or 137.
##
## Example:
##   [status, output] = run_on_ranks (2, "disp (spmdPlus (spmdIndex ()))")

function [status, output] = run_on_ranks (n, code, varargin)
  settings = [loopback_settings(), {"OMP_NUM_THREADS", "1", "OPENBLAS_NUM_THREADS", "1", ...
              "OMPI_ALLOW_RUN_AS_ROOT", "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}, varargin];
  settings = strcat (settings(1:2:end), "=", settings(2:2:end));
  program = {"--eval", code};
  if (endsWith (code, ".m") && isfile (code))
    program = {code};
  endif
  words = [{"env"}, settings, {"timeout", "-k", "3", "45", "mpirun", "-n", sprintf("%d", n), ...
           "--oversubscribe", "--bind-to", "none", ...
           fullfile(OCTAVE_EXEC_HOME (), "bin", "octave-cli"), "--norc", "--no-history", ...
           "--quiet", "--path", fileparts(which ("__cpgpu__")), "--path", ...
           fileparts(mfilename ("fullpath"))}, program];
  words = strrep (words, "'", "'\\''");
  [status, output] = system ([sprintf("'%s' ", words{:}) "2>&1 </dev/null"]);
endfunction

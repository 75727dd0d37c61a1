## [WORDS, SETTINGS] = __cpgpu_launch__.launcher (COUNT, FOLDER)
##
## The command that starts COUNT ranks of the program that follows it, and a cell of the NAME=VALUE
## that they need.  Unless CPGPU_MPIRUN names a command, they stay on this machine, on its shared
## memory and its loopback interface, and the launcher's own files go in FOLDER.

function [words, settings] = launcher (count, folder)
  chosen = regexp (getenv ("CPGPU_MPIRUN"), '\S+', "match");
  number = sprintf ("%d", count);
  if (count == 1)
    [words, settings] = deal ({"setsid"}, {});
    return;
  elseif (! isempty (chosen))
    program = file_in_path (getenv ("PATH"), chosen{1});
    if (isempty (program))
      error ("cpgpu:spmd:launch", "cpgpu.spmd: CPGPU_MPIRUN names %s, which was not found", chosen{1});
    endif
    [words, settings] = deal ([{program}, chosen(2:end), {"-n", number}], {});
    return;
  endif

  [program, remedy] = __cpgpu_launch__.mpirun ();
  most = max (32, 4 * nproc ("all"));
  if (isempty (program))
    error ("cpgpu:no-mpi", "cpgpu.spmd: %d ranks need mpirun, which was not found; %s", count, remedy);
  elseif (count > most)
    error ("cpgpu:spmd:launch", ["cpgpu.spmd: %d ranks are too many for this machine, which takes %d; ", ...
                                 "set CPGPU_MPIRUN to use others"], count, most);
  endif
  threads = sprintf ("%d", max (1, floor (nproc ("current") / count)));
  defaults = {"OMP_NUM_THREADS", threads; "OPENBLAS_NUM_THREADS", threads;
              "NCCL_SOCKET_IFNAME", "lo"; "UCX_TLS", "self,sm"; "FI_PROVIDER", "shm"};
  [~, about] = system ([__cpgpu_launch__.quoted({program}) " --version 2>&1 </dev/null"]);
  major = regexp (about, '(?:Open MPI|OpenRTE)\) (\d+)', "tokens", "once");
  if (! isempty (major))
    words = {program, "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"};
    defaults = [defaults; open_mpi_defaults(str2double (major{1}), folder)];
  elseif (any (strfind (about, "HYDRA")))
    words = {program, "-rmk", "user", "-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo"};
  else
    words = {program};
  endif
  words = [words, {"-n", number}];
  defaults = defaults(cellfun (@(name) isempty (getenv (name)), defaults(:,1)),:);
  settings = strcat (defaults(:,1), "=", defaults(:,2))';
endfunction

## A batch system's other machines are not used, so ssh is not needed.
function defaults = open_mpi_defaults (major, folder)
  defaults = {"OMPI_MCA_pml", "ob1"; "OMPI_MCA_btl", merge(major < 5, "self,vader", "self,sm");
              "OMPI_MCA_btl_vader_single_copy_mechanism", "none"};  # containers refuse it
  if (major < 5)
    runtime = {"oob_tcp_if_include", "lo"; "orte_tmpdir_base", folder; "plm", "isolated";
               "orte_allowed_exit_without_sync", "1"};
  else
    runtime = {"prte_if_include", "lo"; "prte_tmpdir_base", folder; "plm", "ssh"};
  endif
  runtime(end+1,:) = {"ras", "^slurm,tm,pbs,lsf,gridengine"};
  runtime(:,1) = strcat (merge (major < 5, "OMPI_MCA_", "PRTE_MCA_"), runtime(:,1));
  defaults = [defaults; runtime];
endfunction

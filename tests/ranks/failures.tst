## A failure on one rank ends them all, and says where it was.

%!shared
%! addpath (fullfile (pwd (), "tests", "ranks"));

## Rank 2 runs ONE, and the others REST, in an empty folder that must stay so. None may run into the
## time limit. Only cases that ask for the device start it.
%!function ends_with (pattern, n, one, rest, varargin)
%!  folder = tempname ();
%!  mkdir (folder);
%!  code = sprintf ("cd (getenv ('FOLDER')); spmdBarrier (); if (spmdIndex () == 2) %s; else %s; end",
%!                  one, rest);
%!  [status, output] = run_on_ranks (n, code, "FOLDER", folder, "CPGPU_BACKEND", cpgpu.backend (),
%!                                   "OMPI_MCA_odls_base_sigkill_timeout", "0", varargin{:});
%!  is_lenient = any (strcmp (varargin, "OMPI_MCA_orte_enable_recovery"));  # then mpirun gives 0
%!  assert ((status != 0 || is_lenient) && status != 124 && any (regexp (output, pattern)),
%!          "status %d:\n%s", status, output);
%!  assert (rmdir (folder));
%!endfunction

## The others are waiting for an array, or never look.
%!testif ; has_mpirun () && fusion_is_on ()
%! ends_with ("rank 2 of 2 ended with status 1; its last error was: no data", 2,
%!            "spmdPlus (gpuarray (1:3)); error ('no data')",
%!            "while (true) gather (spmdPlus (gpuarray (1:3))); end");
%!testif ; has_mpirun () && fusion_is_on ()
%! ends_with ("rank 2 of 3 ended with status 7", 3, "exit (7)", "pause (100)");

## Rank 3 is late, and the error does not wait for it.
%!testif ; has_mpirun () && fusion_is_on ()
%! ends_with ("spmdPlus: rank 2 has ended", 3, "exit (0)",
%!            "pause (100 * (spmdIndex () == 3)); spmdPlus (1)");
%!testif ; has_mpirun () && ! fusion_is_on ()
%! ends_with ("spmdReceive: rank 2 has ended", 2, "exit (0)", "spmdReceive ()");
%!testif ; has_mpirun () && ! fusion_is_on ()
%! ends_with ("spmdSend: rank 2 has ended", 2, "exit (0)", "spmdSend (gpuarray (1:3), 2)");
%!testif ; has_mpirun () && ! fusion_is_on ()
%! ends_with ("spmdBarrier: rank 2 has ended; its last error was: caught", 2,
%!            "try error ('caught'); end", "spmdBarrier ()");

## The launcher names a rank that is killed, counting from 0.
%!testif ; has_mpirun () && fusion_is_on ()
%! ends_with ("rank 1 with PID.*signal 9|rank 2 of 2 was killed", 2, "kill (getpid (), 9)",
%!            "spmdReceive (2)");

%!testif ; has_mpirun () && fusion_is_on ()
%! ends_with ("rank 0 with PID.*signal 15|rank 1 of 2 was killed", 2,
%!            "pid = spmdReceive (); pause (0.1); kill (pid, 15); pause (100)",
%!            "spmdSend (getpid (), 2); spmdBarrier ()");

## Like srun, this launcher leaves the others running, so they notice for themselves.
%!testif ; ! fusion_is_on () && any (strfind (__cpgpu_ranks__ ("libraries").mpi.version, " v4."))
%! ends_with ("rank 2 of 2 was killed", 2, "kill (getpid (), 9)", "pause (100)",
%!            "OMPI_MCA_orte_enable_recovery", "1");

## Ctrl-C ends a wait.
%!testif ; has_mpirun () && ! fusion_is_on ()
%! ends_with ("<left>", 2, "pid = spmdReceive (); pause (0.2); kill (pid, 2); pause (100)",
%!            ["spmdSend (getpid (), 2); unwind_protect spmdBarrier ();" ...
%!             "unwind_protect_cleanup disp ('<left>'); end_unwind_protect"]);

%!testif ; has_mpirun () && ! fusion_is_on ()
%! ends_with ("spmdReceive: ranks 1, 2, 3 are all waiting to receive from each other", 3,
%!            "spmdSend (1, 1, 6); spmdReceive (3)", "spmdReceive (1 + (spmdIndex () == 1), 5)");

## Memory runs out on one rank alone, before the ranks agree and after.
%!testif ; has_mpirun () && ! fusion_is_on ()
%! assert_passes (2, ["k = spmdIndex (); x = gpuarray (rand (1e6, 1));" ...
%!                    "if (k == 2) filler = gpuarray (rand (3e6, 1)); end;" ...
%!                    "says = {'rank 2 failed: .*out of .*memory', 'out of .*memory'}{k};" ...
%!                    "assert_raises (says, @spmdPlus, x); assert_raises (says, @spmdBroadcast, 1, x);" ...
%!                    "assert_raises (says, {@() spmdSend(x, 2), @spmdReceive}{k});" ...
%!                    "assert_same (spmdPlus (gpuarray ([1, 2])), [2, 4])"],
%!                "CPGPU_MEMORY_LIMIT", "36000000");

## With no MPI the package works, and says what to install.
%!testif ; fusion_is_on ()
%! code = ["assert (__cpgpu_ranks__ ('libraries').mpi.path, ''); disp (gather (sum (gpuarray (1:3))));" ...
%!         "try spmdIndex (); catch disp (lasterr ()); end;" ...
%!         "setenv ('CPGPU_MPI', pwd ()); try spmdIndex (); catch disp (lasterr ()); end"];
%! output = in_scratch ('cc -shared -fPIC -o hide.so "$support/hide_library.c"', code,
%!                      "LD_PRELOAD", "@/hide.so", "HIDDEN", "libmpi", "CPGPU_BACKEND", "cpu",
%!                      "OMPI_COMM_WORLD_SIZE", "2", "OMPI_COMM_WORLD_LOCAL_RANK", "0");
%! assert (any (regexp (output, ["6\nspmdIndex: the library of Open MPI .*apt install openmpi-bin.*\n" ...
%!                               "spmdIndex: CPGPU_MPI names no MPI library"])), output);

%!testif ; has_mpirun () && canUseGPU () && fusion_is_on ()
%! ends_with ("spmdPlus: rank 2 failed: CPGPU_NCCL names neither|spmdPlus: CPGPU_NCCL names neither", 2,
%!            "setenv ('CPGPU_NCCL', '/nonexistent'); spmdPlus (gpuarray (1:3))",
%!            "spmdPlus (gpuarray (1:3))");

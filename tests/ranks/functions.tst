## The spmd functions on one, two and three ranks. Each launch runs many checks: see check_*.m.

%!shared checks
%! addpath (fullfile (pwd (), "tests", "ranks"));
%! checks = "check_reductions; check_moves; check_messages; check_mistakes";
%! checks = [checks, merge(fusion_is_on (), "; check_loops", "")];

## With no launcher, MPI is not opened. The variables of a batch script are no launch.
%!testif ; fusion_is_on ()
%! code = ["addpath tests/ranks; " checks "; assert (spmdSize (), 1);" ...
%!         "assert (! any (strfind (fileread ('/proc/self/maps'), 'libmpi')))"];
%! in_new_octave (code, "SLURM_NTASKS", "4", "SLURM_PROCID", "0", "SLURM_LOCALID", "0",
%!                "CPGPU_INTERPRET", "1");

## In two launches, as ranks that share a card take turns on it.
%!testif ; has_mpirun ()
%! [reductions, rest] = strtok (checks);
%! assert_passes (2, reductions(1:end-1), "CPGPU_INTERPRET", "1");
%! assert_passes (2, rest, "CPGPU_INTERPRET", "1");

%!testif ; has_mpirun () && fusion_is_on () && ! canUseGPU ()
%! assert_passes (3, checks);

## Two of three ranks talk before all have met, and the third ends without them.
%!testif ; has_mpirun () && ! fusion_is_on ()
%! assert_passes (3, ["k = spmdIndex (); if (k > 1)" ...
%!                    "  got = spmdSendReceive (5 - k, 5 - k, gpuarray ([k, 1]));" ...
%!                    "  assert_same (got, [5 - k, 1]);" ...
%!                    "end"]);

## Large pages and pieces spare most of the time that this would take.
%!testif ; has_mpirun () && fusion_is_on ()
%! assert_passes (2, "check_large", "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1",
%!                "OMPI_MCA_btl_vader_max_send_size", "262144", "OMPI_MCA_btl_vader_segment_size",
%!                "33554432");

## A program that calls no spmd function needs no MPI, even under mpirun.
%!testif ; has_mpirun () && ! fusion_is_on ()
%! assert_passes (2, "assert (gather (sum (gpuarray (1:4))), 10)", "CPGPU_MPI", "/nonexistent");

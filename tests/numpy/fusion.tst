## Programs under NumPy's rules fuse as their Octave forms do.

%!function [counts, result] = run_workload (name)
%!  bench = fullfile (fileparts (fileparts (which ("counted"))), "bench");
%!  folders = {bench, fullfile(bench, "workloads"), fullfile(bench, "numpy")};
%!  addpath (folders{:});
%!  [work, inputs] = feval (name, true);
%!  inputs = cellfun (@gpuarray, inputs, "UniformOutput", false);
%!  [counts, result] = counted (work, inputs{:});
%!endfunction

%!testif ; fusion_is_on ()
%! for name = {"heat2d", "kmeans_fit", "nbody"}
%!   [plain, expected] = run_workload (name{1});
%!   [counts, result] = run_workload ([name{1}, "_cp"]);
%!   assert (gather (result)(:), gather (expected)(:), -1e-12);
%!   assert (counts.launches <= plain.launches, "%s: %d launches, against %d", name{1},
%!           counts.launches, plain.launches);
%!   assert ([counts.bytes_downloaded, counts.fallbacks], [0 0]);
%! endfor

## Changing the rules copies nothing, and no type waits for a value.
%!testif ; fusion_is_on ()
%! g = gpuarray (magic (4));
%! assert (counted (@() gpuarray (cp.asarray (g))).launches, 0);
%! a = cp.asarray ([-1 4 9]);
%! before = cpgpu.stats ();
%! assert ({cp.sqrt(a).dtype, (a * 1i * 1i).dtype, (!(a > 0)).dtype}, {"float64", "complex128", "bool"});
%! a(a < 0) = 0;
%! assert (cpgpu.stats ().launches, before.launches);

## A small write to an unshared array is in place.
%!testif ; fusion_is_on ()
%! a = cp.asarray (zeros (200));
%! before = cpgpu.stats ();
%! for k = 0:9
%!   a(k, :) = k;
%!   a([3 1 2], k) = 7;
%! endfor
%! assert (cpgpu.stats ().bytes_in_use - before.bytes_in_use < a.nbytes / 2);
%! assert (cpgpu.stats ().bytes_downloaded, before.bytes_downloaded);

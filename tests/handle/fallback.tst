## The counted host fallback.  The functions used here have no device version.

%!function [result, count] = counted (mode, f)
%!  previous = cpgpu.fallback (mode);
%!  restore = onCleanup (@() cpgpu.fallback (previous));
%!  before = cpgpu.stats ().fallbacks;
%!  try
%!    result = f ();
%!  catch result
%!  end_try_catch
%!  count = cpgpu.stats ().fallbacks - before;
%!endfunction

%!test
%! [result, count] = counted ("allow", @() hess (gpuarray (magic (3))));
%! assert (isgpuarray (result));
%! assert ({result, count}, {hess(magic (3)), 1});
%! [~, by_name] = cpgpu.stats ();
%! counted ("allow", @() hess (gpuarray (1)));
%! assert (nthargout (2, @cpgpu.stats).hess, by_name.hess + 1);

%!test  # what the device cannot hold stays on the host
%! [result, count] = counted ("allow", @() matrix_type (gpuarray ([1 2; 0 3])));
%! assert ({result, count}, {matrix_type([1 2; 0 3]), 1});

%!test
%! problem = counted ("error", @() hess (gpuarray (1)));
%! assert (problem.identifier, "cpgpu:fallback");
%! assert (strncmp (problem.message, "hess: ", 6));

%!test  # the host's own error is no fallback
%! want = counted ("error", @() hess ([1 2]));
%! [got, count] = counted ("error", @() hess (gpuarray ([1 2])));
%! assert ({got.message, count}, {want.message, 0});
%! [got, count] = counted ("error", @() __cpgpu_fallback__ ("hess", gpuarray ([1 2])));
%! assert ({got.message, count}, {want.message, 0});

%!test
%! [result, count] = counted ("allow", @() nthargout (1:2, @__cpgpu_fallback__, "deal", gpuarray (1), "a"));
%! assert ({isgpuarray(result{1}), result{2}, count}, {true, "a", 1});

%!test  # an operator
%! [result, count] = counted ("allow", @() gpuarray ([2 3]) .^ sparse ([1 Inf]));
%! assert ({result, count}, {sparse([2 Inf]), 1});

%!testif HAVE_QHULL  # an .oct file that converts its argument
%! points = [0 0; 1 0; 0 1; 0.2 0.2];
%! assert (counted ("allow", @() convhulln (gpuarray (points))), convhulln (points));
%! assert (isfield (nthargout (2, @cpgpu.stats), "convhulln"));

%!test
%! output = in_new_octave ("x = gpuarray (1); hess (x); hess (x); disp (cpgpu.fallback ())");
%! assert (numel (strfind (output, "warning: hess: this call has no device version")), 1);
%! assert (any (regexp (output, "^warn$", "lineanchors")));

%!test  # the warning has the user's call, the reason and the remedy
%! output = in_new_octave (["x = gpuarray (magic (70)); hess (x); polyeig (x, x + 1); ", ...
%!                          "sparse (x(:,1:69) + 9 * eye (70, 69)) \\ x(:,1); norm (x(:), -2);"]);
%! for said = {"hess: this call has no device version, so it ran on the host; move the call out of loops", ...
%!             "polyeig: its call of eig has no device version", ...
%!             "mldivide: this call has no device version for a sparse operand, so it ran on the host; use full", ...
%!             "norm: this call has no device version for these arguments (4900x1 double, 1x1 double)"}
%!   assert (any (strfind (output, said{1})), "%s", output);
%! endfor

%!error <cpgpu.fallback: MODE must be> cpgpu.fallback ("quiet")
%!error <__cpgpu__: there is no command "nothing"> __cpgpu__ ("nothing")
%!error <__cpgpu__: the first argument must be> __cpgpu__ (1)
%!error <delete: invalid arguments> __cpgpu__ ("delete", "no such file")

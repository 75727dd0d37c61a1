## Everything floating has a rule or a reason, and no function gives a wrong gradient silently.

## The operations: see core/graph/tape/derivatives.h.
%!assert (strjoin (__cpgpu_tape__ ("unaccounted")(:)'), "")

## The primitives. One that composes is differentiated by its steps.
%!test
%! listed = regexp (fileread ("tests/gradients/reasons.txt"), '^([^#\n][^\n]*?) : \S', "tokens",
%!                  "lineanchors");
%! listed = strsplit (strjoin ([listed{:}], ", "), ", ");
%! [found, lacking] = deal (0, {});
%! for file = glob ({"core/*/*.c", "core/*/*/*.c", "core/*/*/*/*.c"})'
%!   for primitive = regexp (fileread (file{1}), 'CPG_PRIMITIVE\(\w+,\s*"([^"]+)"([^;]*);', "tokens")
%!     [name, fields] = primitive{1}{:};
%!     found++;
%!     if (isempty (regexp (fields, '\.(derivative|no_derivative|compose) =', "once"))
%!         && ! any (strcmp (name, listed)))
%!       lacking{end+1} = [name " (" file{1} ")"];
%!     endif
%!   endfor
%! endfor
%! assert (found > 50);
%! assert (strjoin (lacking, ", "), "");

%!function y = first_column (y)
%!  if (iscell (y))
%!    y = y{1};
%!  endif
%!  y = full (y(:));
%!endfunction

## "right", "refused", "" if the call has no derivative to check, or else what went wrong.
%!function verdict = judge (call)
%!  start = {[4.1 1.23 0.35; 1.23 3.4 0.77; 0.35 0.77 2.2] / 5, [1.15 2.3 4.45] / 5, 0.63};
%!  direction = {[0.3 -0.7 0.2; -0.7 0.5 0.9; 0.2 0.9 -0.4], [0.4 -0.6 0.8], 0.7};
%!  at = @(step) cellfun (@(x, d) gpuarray (x + step * d), start, direction, "UniformOutput", false);
%!  called = str2func (["@(A, v, s) " call]);
%!  f = @(x) first_column (called (x{:}));
%!  verdict = "";
%!  try
%!    evalc ("[above, below] = gather (f (at (1e-6)), f (at (-1e-6)));");
%!    weights = sin (1:numel (above))';
%!    expected = real (sum (weights .* (above - below))) / 2e-6;
%!    assert (isa (above, "double") && isfinite (expected));
%!  catch
%!    return;
%!  end_try_catch
%!  try
%!    evalc ("[~, back] = cpgpu.vjp (f, at (0)); g = back (weights);");
%!    found = sum (cellfun (@(g, d) gather (g)(:)' * d(:), g, direction));
%!    verdict = merge (abs (found - expected) <= 1e-5 * (1 + abs (expected)), "right",
%!                     sprintf ("%g, not %g", found, expected));
%!  catch problem
%!    verdict = merge (strcmp (problem.identifier, "cpgpu:gradient"), "refused", problem.message);
%!  end_try_catch
%!endfunction

## Octave's own functions in docs/functions.md. `swapbytes` goes by way of integers, and two solvers
## divide 0 by 0 once they have the exact answer, which shows as NaN.
%!testif ; fusion_is_on ()
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");
%! addpath (fullfile (pwd (), "tests", "table"));
%! warning ("off", "all", "local");
%! mode = cpgpu.fallback ("allow");
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! sections = table_calls ();
%! calls = [sections(1:find (strcmp ({sections.title}, "cp"), 1) - 1).calls];
%! calls = calls(! startsWith (calls, {"swapbytes", "qmr", "tfqmr", "rand", "sprand"}));
%! verdicts = cellfun (@judge, calls, "UniformOutput", false);
%! wrong = ! ismember (verdicts, {"right", "refused", ""});
%! assert (strjoin (strcat (calls(wrong), {": "}, verdicts(wrong)), "\n"), "");
%! assert (nnz (strcmp (verdicts, "right")) > 170);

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
%!  elseif (! isnumeric (y) && ! islogical (y))
%!    y = y.toarray ();
%!  endif
%!  y = full (gpuarray (y)(:));
%!endfunction

## "right", "refused", "" if the call has no derivative to check, or else what went wrong.
%!function verdict = judge (call)
%!  start = {[4.1 1.23 0.35; 1.23 3.4 0.77; 0.35 0.77 2.2] / 5, [1.15 2.3 4.45] / 5, 0.63};
%!  direction = {[0.3 -0.7 0.2; -0.7 0.5 0.9; 0.2 0.9 -0.4], [0.4 -0.6 0.8], 0.7};
%!  wrap = merge (any (startsWith (call, {"cp.", "cupyx."})), @cp.asarray, @gpuarray);
%!  at = @(step) cellfun (@(x, d) wrap (x + step * d), start, direction, "UniformOutput", false);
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
%!    is_clear = (strcmp (problem.identifier, "cpgpu:gradient")
%!                && any (regexp (problem.message, '^[\w.]+: .* at line \d')));
%!    verdict = merge (is_clear, "refused", problem.message);
%!  end_try_catch
%!endfunction

## Every call of docs/functions.md is right or refused, and only those of refused.txt are refused.
## The rules are the same on both back ends, and a GPU would compile each special function.
%!testif ; fusion_is_on () && strcmp (cpgpu.backend (), "cpu")
%! unsetenv ("CPGPU_DUMP_DIR");
%! addpath (fullfile (pwd (), "tests", "table"));
%! warning ("off", "all", "local");
%! mode = cpgpu.fallback ("allow");
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! [calls, verdicts] = deal ({});
%! for section = table_calls ()
%!   package = regexp (section.title, 'the (\w+) package', "tokens", "once");
%!   if (strcmp (section.title, "cp.random") || any (cellfun (@(p) isempty (pkg ("list", p)), package)))
%!     continue;
%!   endif
%!   cellfun (@(name) pkg ("load", name), package);
%!   calls = [calls, section.calls];
%!   verdicts = [verdicts, cellfun(@judge, section.calls, "UniformOutput", false)];
%! endfor
%! wrong = ! ismember (verdicts, {"right", "refused", ""});
%! assert (strjoin (strcat (calls(wrong), {": "}, verdicts(wrong)), "\n"), "");
%! assert (nnz (strcmp (verdicts, "right")) > 700);
%! ## Later versions of Octave write some of their own functions in other ways.
%! names = strtok (calls(strcmp (verdicts, "refused")));
%! names = names(startsWith (names, {"cp.", "cupyx."}) | version ()(1) == "7");
%! listed = regexp (fileread ("tests/gradients/refused.txt"), '^([^#\n][^\n]*?) : \S', "tokens",
%!                  "lineanchors");
%! assert (strjoin (setdiff (regexprep (names, '.*\.', ""), strsplit (strjoin ([listed{:}])))), "");

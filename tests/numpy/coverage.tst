## Every public function of cp and cupyx has a case, and help with an example that runs.

%!function names = public_names ()
%!  root = fullfile (__cpgpu_package__.folder (), "private");
%!  files = glob (fullfile (root, {"cp/*.m", "cp/*/*.m", "cp/*/*/*.m", "cupyx/*.m", "cupyx/*/*.m", ...
%!                                 "cupyx/*/*/*.m", "cupyx/*/*/*/*.m"}));
%!  names = strrep (cellfun (@(file) file(numel (root) + 2:end - 2), files', "UniformOutput", false),
%!                  "/", ".");
%!  assert (numel (names) > 100);
%!endfunction

%!function run_example (code)
%!  evalc (code);
%!endfunction

%!testif ; fusion_is_on ()
%! cases = numpy_generator ();
%! assert (nnz (cases == "\n") >= 5000);
%! tests = glob (fullfile (fileparts (fileparts (which ("counted"))), {"numpy", "scipy"}, "*.tst"));
%! text = [cases, cellfun(@fileread, tests, "UniformOutput", false){:}];
%! untested = setdiff (public_names (), regexp (text, '(cp|cupyx)(\.\w+)+', "match"));
%! assert (isempty (untested), "no case for %s", strjoin (untested, ", "));

%!testif ; fusion_is_on ()
%! for name = public_names ()
%!   example = regexp (get_help_text (name{1}), 'Examples?:\n(.*?)(\n\s*\n|$)', "tokens", "once");
%!   assert (! isempty (example), "%s has no example", name{1});
%!   try
%!     run_example (example{1});
%!   catch problem
%!     error ("the example of %s fails: %s", name{1}, problem.message);
%!   end_try_catch
%! endfor

%!test
%! ## No helper is on the user's path.
%! assert (glob (fullfile (__cpgpu_package__.folder (), "_*.m")), cell (0, 0));
%! assert (exist ("read_keywords"), 0);

## Every case of ordinary_code.txt. Only the one with schur falls back.
%!test
%! addpath (fullfile (pwd (), "tests", "conformance"));
%! report = evalc ('[failed, fell_back] = run_snippets ("tests/ordinary_code.txt");');
%! assert (failed == 0 && fell_back == 1, "%s", report);

## run_test_file (FILE)
##
## Run the tests of FILE, print the failures, and end with the counts.  A .tst
## file holds %!test blocks.  A .txt file holds a case for assert_snippet on each
## line.

function run_test_file (file)
  crash_dumps_octave_core (false);
  ## compute-sanitizer fails a process that never starts the GPU.
  if (! isempty (getenv ("TEST_UNDER")))
    wait (gpuDevice ());
  endif
  if (endsWith (file, ".txt"))
    [passed, total] = run_snippets (file);
  else
    [passed, total] = test (make_absolute_filename (file), "quiet", stdout);
  endif
  printf ("\n%d passed, %d failed\n", passed, total - passed);
endfunction

function [passed, total] = run_snippets (file)
  ## The group "Libraries" rounds more loosely, and is left to conformance.tst.
  text = regexprep (fileread (file), '\n# Libraries\n.*', "");
  cases = regexp (text, '^[^#\n][^\n]*', "match", "lineanchors");
  total = numel (cases);
  passed = 0;
  for code = cases
    try
      assert_snippet (code{1});
      passed += 1;
    catch problem
      printf ("***** %s\n%s\n", code{1}, problem.message);
    end_try_catch
  endfor
endfunction

## Each call of Octave's in the table of functions, on complex arrays that have no imaginary part.

%!function compare_each_call (compare)
%!  addpath (fullfile (pwd (), "tests", "table"));
%!  previous = {cpgpu.fallback("allow"), warning()};
%!  restore = {onCleanup(@() cpgpu.fallback (previous{1})), onCleanup(@() warning (previous{2}))};
%!  warning ("off", "all");
%!  ## This is about which kernels run, so they need not be compiled.
%!  setenv ("CPGPU_INTERPRET", "1");
%!  unsetenv ("CPGPU_DUMP_DIR");
%!  calls = [table_calls().calls];
%!  faults = {};
%!  for call = calls(cellfun (@exist, strtok (calls)) > 0 & ! startsWith (calls, {"cp.", "cupyx."}))
%!    why = compare (call{1});
%!    if (! isempty (why))
%!      faults{end+1} = sprintf ("%s: %s\n", call{1}, why);
%!    endif
%!  endfor
%!  assert (isempty (faults), "%s", [faults{:}]);
%!endfunction

%!function r = outcome (call, make, A, v, s)
%!  [A, v, s] = deal (make (A), make (v), make (s));
%!  try
%!    evalc (["r = " call ";"]);
%!  catch
%!    r = "an error";
%!  end_try_catch
%!  if (isgpuarray (r))
%!    r = gather (r);
%!  endif
%!endfunction

## Each function gives a real array that has not narrowed what it gives the real array itself.
%!function why = not_yet_narrowed (call, varargin)
%!  hide = @(x) conj (complex (gpuarray (x), 0));
%!  exactly = struct ("result", "any", "ulps", 0, "norm", 0, "signed_zeros", true);
%!  why = host_difference (outcome (call, hide, varargin{:}), outcome (call, @gpuarray, varargin{:}),
%!                         exactly);
%!endfunction
%!test compare_each_call (@(call) not_yet_narrowed (call, [4 -1 0; -1 3 1; 0 1 2] / 3, [-1 2 4], 3))
%!test compare_each_call (@(call) not_yet_narrowed (call, [4 -Inf 0; -1 3 1; -0 1 -2], [-1 Inf 4], -3))

## And an array that was made complex what the host gives it.
%!function why = made_complex (call)
%!  given = {[5 -1 -2; -1 3 1; -2 1 4], [-3 2 4], 3};
%!  closely = struct ("result", "any", "ulps", 0, "norm", 1024, "signed_zeros", false);
%!  ## The angle between a space and itself is all rounding.
%!  call = strrep (call, "subspace (A, A)", "subspace (A(:,1), A(:,2))");
%!  why = host_difference (outcome (call, @(x) gpuarray (complex (x, 0)), given{:}),
%!                         outcome (call, @(x) complex (x, 0), given{:}), closely);
%!endfunction
%!test compare_each_call (@made_complex)

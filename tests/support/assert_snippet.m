## assert_snippet (CODE)
##
## Run CODE with G as the identity and with G as gpuarray, with host fallbacks
## forbidden, and fail unless both leave the same variable r.  Floats may differ
## by a few units in the last place.
##
## Example:
##   assert_snippet ("r = zeros (1, 3); r(2) = G (5)")

function assert_snippet (code)
  want = result_of (code, @(x) x);
  mode = cpgpu.fallback ();
  cpgpu.fallback ("error");
  restore = onCleanup (@() cpgpu.fallback (mode));
  options = struct ("result", "any", "ulps", 0, "norm", 4, "signed_zeros", false);
  why = host_difference (result_of (code, @gpuarray), want, options);
  if (! isempty (why))
    error ("assert_snippet: %s", why);
  endif
endfunction

function r = result_of (code, G)
  eval ([code ";"]);
endfunction

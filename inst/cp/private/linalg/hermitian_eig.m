## [W, V] = hermitian_eig (CALLER, A, OPTIONS)
##
## cp.linalg.eigh, which leaves V uncomputed unless it is asked for.

function [w, v] = hermitian_eig (caller, a, options)
  triangle = read_keywords (caller, options, "UPLO", "L");
  upper = one_of (caller, "UPLO", triangle, {"L", "l", "U", "u"}) > 2;
  [v, stack, dtype, real_dtype] = as_pages (caller, a, true);
  n = rows (v);
  w = v;
  if (! isempty (v))
    pages = hermitian_pages (v, upper);
    if (nargout < 2)
      w = __cpgpu__ ("pageeig", pages);
    else
      [v, w] = __cpgpu__ ("pageeig", pages, "vector");
    endif
    if (islogical (w))
      require_finite (caller, pages);
      error ("cp.%s: the eigenvalues failed to converge", caller);
    endif
  endif
  w = as_stack (w, stack, n, real_dtype);
  v = as_stack (v, stack, [n, n], dtype);
endfunction

## [S, U, VH] = svd_of (CALLER, A, FULL_MATRICES, HERMITIAN)
##
## cp.linalg.svd, which leaves the vectors uncomputed unless they are asked for.

function [s, u, vh] = svd_of (caller, a, full_matrices = false, hermitian = false)
  if (hermitian)
    [s, u, vh] = from_eigenvalues (caller, a, nargout > 1);
    return;
  endif
  [pages, stack, dtype, real_dtype] = as_pages (caller, a);
  [m, n, ~] = size (pages);
  try
    if (nargout < 2)
      s = __cpgpu__ ("pagesvd", pages, true, true);
    else
      [u, s, v] = __cpgpu__ ("pagesvd", pages, ! full_matrices, true);
    endif
  catch problem
    require_finite (caller, pages);
    rethrow (problem);
  end_try_catch
  if (nargout > 1)
    u = as_stack (u, stack, [m, columns(u)], dtype);
    vh = as_stack (pagectranspose (v), stack, [columns(v), n], dtype);
  endif
  s = as_stack (s, stack, min (m, n), real_dtype);
endfunction

function [s, u, vh] = from_eigenvalues (caller, a, with_vectors)
  if (with_vectors)
    [w, u] = hermitian_eig (caller, a, {});
  else
    [w, u, vh] = deal (hermitian_eig (caller, a, {}), [], []);
  endif
  order = cp.argsort (cp.abs (w))("..., ::-1");
  w = cp.take_along_axis (w, order, -1);
  s = cp.abs (w);
  if (with_vectors)
    u = cp.take_along_axis (u, order("..., None, :"), -1);
    vh = conjugated (cp.where (w("..., None, :") < 0, -u, u)).mT;
  endif
endfunction

## Y = cupyx.scipy.sparse.linalg.norm (A, "ord", ORD, "axis", AXIS)
##
## A norm of a sparse matrix: "fro" by default, 2, or plus or minus 1 or Inf.  With one
## AXIS, the norms of its columns or rows, as in cp.linalg.vector_norm.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   cupyx.scipy.sparse.linalg.norm (A, 1)

function y = norm (x, varargin)
  name = "cupyx.scipy.sparse.linalg.norm";
  [order, axes] = read_keywords (name, varargin, "ord", "", "axis", []);
  if (! (is_sparse_object (x) || issparse (x)))
    error ("%s: the matrix is not sparse; use cp.linalg.norm", name);
  endif
  m = sparse_of (name, x);
  m.is_array = true;
  order = gather (order);
  is_frobenius = isempty (order) || any (strcmp (order, {"fro", "f"}));
  if (is_none (axes) && is_frobenius)
    axes = [0, 1];
  else
    axes = reduced_axes (name, struct ("ndim", numel (m.shape)), axes);
  endif
  ## SciPy takes the norms of real lines in float64.
  is_of_lines = isscalar (axes) || ! (is_frobenius || isequal (order, 2));
  widens = strcmp (m.dtype, "bool") || (is_of_lines && strcmp (m.dtype, "float32"));
  magnitudes = sparse_mapped (m, @(x) cp.abs (cp.astype (x, merge (widens, "float64", m.dtype))));
  if (isscalar (axes))
    order = solver_number (name, "ord", merge (isempty (order), 2, order), -Inf);
    y = of_lines (name, magnitudes, order, axes);
  elseif (numel (axes) != 2)
    error ("%s: a norm is over 1 or 2 axes", name);
  elseif (is_frobenius)
    y = cp.linalg.norm (__cpgpu__ ("matrix_elements", magnitudes.engine, magnitudes.dtype));
  elseif (isequal (order, 2) && min (m.shape) < 2)
    y = cp.linalg.norm (sparse_dense (magnitudes));
  elseif (isequal (order, 2))
    y = cupyx.scipy.sparse.linalg.svds (x, 1, "return_singular_vectors", false)(0);
  elseif (isnumeric (order) && isscalar (order) && any (abs (order) == [1, Inf]))
    sums = of_lines (name, magnitudes, 1, axes(1 + isinf (order)));
    y = feval (merge (order > 0, "cp.max", "cp.min"), sums);
  else
    error ('%s: "ord" of a matrix must be "fro", 2, or plus or minus 1 or Inf', name);
  endif
endfunction

function y = of_lines (name, magnitudes, order, axis)
  along = @(m, method) sparse_dense (sparse_reduced (name, m, method, {axis}));
  if (isinf (order))
    y = along (magnitudes, merge (order > 0, "max", "min"));
  elseif (order == 0)
    y = along (sparse_mapped (magnitudes, @(x) x != 0), "sum");
  elseif (order == 1)
    y = along (magnitudes, "sum");
  else
    y = along (sparse_mapped (magnitudes, @(x) x .^ order), "sum") .^ (1 / order);
  endif
endfunction

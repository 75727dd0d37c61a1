## Y = sparse_operated (NAME, A, B)
##
## Octave's operator NAME, or "maximum" or "minimum", where an operand is a matrix of
## cupyx.scipy.sparse.  Elements are computed under NumPy's rules.  A matrix comes as a
## sparse_state.

function y = sparse_operated (name, a, b)
  persistent symbols = struct ("plus", "+", "minus", "-", "times", ".*", "rdivide", "./",
                               "ldivide", ".\\", "power", ".^", "mtimes", "*", "mrdivide", "/",
                               "mldivide", "\\", "mpower", "^", "eq", "==", "ne", "!=", "lt", "<",
                               "le", "<=", "gt", ">", "ge", ">=");
  if (isfield (symbols, name))
    caller = ["operator " symbols.(name)];
  else
    caller = ["cupyx.scipy.sparse: " name];
  endif
  a = operand (caller, a);
  b = operand (caller, b);
  switch (name)
    case "mtimes"
      y = product (caller, a, b);
    case "times"
      y = multiplied (caller, a, b);
    case {"plus", "minus"}
      y = added (caller, name, a, b);
    case {"rdivide", "mrdivide"}
      y = divided (caller, a, b, name(1) == "m");
    case {"ldivide", "mldivide"}
      y = divided (caller, b, a, name(1) == "m");
    case "power"
      if (! is_number (b) || gather (b == 0))
        error ("%s: the exponent must be a scalar other than 0", caller);
      endif
      y = sparse_mapped (a, @(x) x .^ b);
    case "mpower"
      y = raised (caller, a, b);
    case {"maximum", "minimum"}
      y = compared (caller, @(p, q) feval (["cp." name], p, q), a, b);
    otherwise
      y = compared (caller, str2func (name), a, b);
  endswitch
endfunction

## A sparse_state, an array, or a host scalar, which stays weak.
function x = operand (caller, x)
  if (is_sparse_object (x) || issparse (x) || ! (isnumeric (x) || islogical (x)))
    x = sparse_of (caller, x);
  elseif (isgpuarray (x) || ! isscalar (x))
    x = cp.asarray (x);
  endif
endfunction

function yes = is_number (x)
  yes = ! isstruct (x) && (! isgpuarray (x) || x.ndim == 0);
endfunction

function refuse_shapes (caller, a, b)
  error ("Octave:nonconformant-args", "%s: the shapes %s and %s do not conform", caller,
         mat2str (a.shape), mat2str (b.shape));
endfunction

## The shape to which the two broadcast.
function shape = common_shape (caller, a, b)
  shape = ones (2, max (numel (a.shape), numel (b.shape)));
  shape(1,end-numel (a.shape)+1:end) = a.shape;
  shape(2,end-numel (b.shape)+1:end) = b.shape;
  if (columns (shape) > 2 || any (diff (shape) != 0 & all (shape != 1)))
    refuse_shapes (caller, a, b);
  endif
  shape = merge (shape(1,:) == 1, shape(2,:), shape(1,:));
endfunction

## The format that SciPy gives to a result of two matrices.
function format = joint_format (a, b, keeps_diagonals)
  format = a.format;
  if (format(2) != "s" && ! (keeps_diagonals && format(1) == "d" && b.format(1) == "d"))
    format = "csr";
  endif
endfunction

## F of two matrices of one shape, where F makes zero of two zeros.
function y = merged (caller, f, a, b, keeps_diagonals = false)
  if (! isequal (a.shape, b.shape))
    refuse_shapes (caller, a, b);
  endif
  places = __cpgpu__ ("matrix_places", a.engine, b.engine);
  with_b = @(x) f (x, __cpgpu__ ("matrix_elements", b.engine, b.dtype, places));
  y = sparse_mapped (a, with_b, places);
  y = sparse_as (caller, y, joint_format (a, b, keeps_diagonals));
endfunction

function y = added (caller, name, a, b)
  f = str2func (name);
  if (isstruct (a) && isstruct (b))
    if (name(1) == "m" && a.dtype(1) == "b" && b.dtype(1) == "b")
      f = @ne;
    endif
    y = merged (caller, f, a, b, true);
  elseif (is_number (a) || is_number (b))
    if (gather ({a, b}{1 + is_number(b)} != 0))
      error ("%s: a scalar other than 0 would fill the matrix; use A.toarray ()", caller);
    endif
    y = {b, a}{1 + is_number(b)};
    if (is_number (a) && name(1) == "m")
      y = sparse_mapped (y, @uminus);
    endif
  else
    if (! isequal (common_shape (caller, a, b), {b, a}{1 + isstruct(a)}.shape))
      refuse_shapes (caller, a, b);
    endif
    y = f (sparse_dense (a), sparse_dense (b));
  endif
endfunction

function y = multiplied (caller, a, b)
  if (! isstruct (a))
    [a, b] = deal (b, a);
  endif
  if (is_number (b))
    y = sparse_scaled (a, b);
    return;
  endif
  shape = common_shape (caller, a, b);
  if (isstruct (b) && isequal (a.shape, b.shape))
    y = merged (caller, @times, a, b, true);
  elseif (isstruct (b))
    y = merged (caller, @times, stretched (a, shape, b), stretched (b, shape, a));
  else
    a = stretched (a, shape);
    y = sparse_as (caller, sparse_mapped (a, @(x) x .* picked (b, a)), "coo");
  endif
endfunction

## M repeated to fill SHAPE.  If the OTHER factor has that shape, only its places matter.
function m = stretched (m, shape, other = [])
  if (isequal (m.shape, shape))
    return;
  elseif (isstruct (other) && isequal (other.shape, shape))
    engine = sparse_mapped (other, @(~) picked (sparse_dense (m), other)).engine;
  else
    repeats = merge (size (m.engine) == 1, [1, shape](end-1:end), 1);
    engine = __cpgpu__ ("kron", m.engine, sparse (true (repeats, "gpuArray")));
  endif
  m = sparse_rounded (sparse_state (engine, m.dtype, m.format, m.is_array, isscalar (shape)));
endfunction

## The elements of the array X, broadcast to the shape of M, where M stores one.
function values = picked (x, m)
  [row, col] = __cpgpu__ ("matrix_indices", m.engine);
  values = cp.broadcast_to (x, size (m.engine))(row, col);
endfunction

function y = divided (caller, a, b, is_matrix_operator)
  if (is_matrix_operator && ! is_number (b))
    error ("%s: the divisor must be a scalar; use ./ or cupyx.scipy.sparse.linalg.spsolve", caller);
  elseif (! isstruct (a))
    error ("%s: only a sparse matrix can be divided by one; use B.toarray ()", caller);
  elseif (! (isstruct (b) || is_number (b)))
    y = multiplied (caller, a, 1 ./ b);
    return;
  endif
  ## SciPy makes any real matrix float64 for these, and multiplies by a scalar's reciprocal.
  a = sparse_as (caller, a, "", merge (a.dtype(1) == "c", "", "float64"));
  if (isgpuarray (b))
    y = sparse_scaled (a, 1 ./ b);
  elseif (! isstruct (b))
    y = sparse_scaled (a, 1 / double (b));
  elseif (isequal (a.shape, b.shape))
    y = sparse_dense (a) ./ sparse_dense (b);
  else
    refuse_shapes (caller, a, b);
  endif
endfunction

function y = compared (caller, f, a, b)
  m = {b, a}{1 + isstruct(a)};
  if (isstruct (a) && isstruct (b))
    if (! gather (f (cp.asarray (0), 0)))
      y = merged (caller, f, a, b);
      return;
    elseif (! isequal (a.shape, b.shape))
      refuse_shapes (caller, a, b);
    endif
  elseif (! (is_number (a) || is_number (b)))
    common_shape (caller, a, b);
    y = f (sparse_dense (a), sparse_dense (b));
    return;
  else
    with = merge (is_number (a), @(x) f (a, x), @(x) f (x, b));
    if (gather (with (cp.zeros (zeros (1, 0), "dtype", m.dtype)) == 0))
      y = sparse_as (caller, sparse_mapped (m, with), joint_format (m, m, false));
      return;
    endif
  endif
  y = sparse_of (caller, f (sparse_dense (a), sparse_dense (b)), m.is_array);
  y = sparse_as (caller, y, joint_format (m, m, false));
endfunction

function y = product (caller, a, b)
  if (is_number (a) || is_number (b))
    y = multiplied (caller, a, b);
    return;
  elseif (a.shape(end) != b.shape(max (end - 1, 1)))
    refuse_shapes (caller, a, b);
  elseif (! isstruct (b))
    y = __cpgpu__ ("matrix_apply", a.engine, a.dtype, b, 0);
    if (a.is_vector)
      y = y(0);
    endif
    return;
  endif
  right = b.engine;
  if (b.is_vector)
    right = right.';
  endif
  if (! isstruct (a))
    y = __cpgpu__ ("matrix_apply", right, b.dtype, a, 1);
    if (b.is_vector)
      y = y("..., 0");
    endif
    return;
  endif
  engine = __cpgpu__ ("matrix_product", a.engine, right);
  if (b.is_vector)
    engine = engine.';
  endif
  is_vector = a.is_vector || b.is_vector;
  y = sparse_rounded (sparse_state (engine, cp.result_type (a.dtype, b.dtype),
                                    merge (is_vector, "coo", joint_format (a, b, true)),
                                    a.is_array || is_vector, is_vector));
  if (a.is_vector && b.is_vector)
    y = sparse_dense (y)(0);
  endif
endfunction

function y = raised (caller, a, n)
  if (! (isstruct (a) && is_number (n)) || a.is_vector || a.shape(1) != a.shape(2))
    error ("%s: needs a square matrix and a scalar; for each element's power, use .^", caller);
  endif
  n = whole_numbers ("cupyx.scipy.sparse.linalg.matrix_power", "the power", n, 0, 1);
  y = a;
  if (n == 0)
    y = sparse_banded (caller, a.shape, 0, cp.ones (1, "dtype", a.dtype), 0, 0, Inf, a.is_array);
  endif
  for bit = dec2bin (n)(2:end)
    y = product (caller, y, y);
    if (bit == "1")
      y = product (caller, y, a);
    endif
  endfor
endfunction

## A = sparse_constructed (NAME, X, OPTIONS)
##
## What the constructor NAME of cupyx.scipy.sparse, such as "csr_matrix", makes.

function a = sparse_constructed (name, x, options)
  caller = ["cupyx.scipy.sparse." name];
  [shape, dtype] = read_keywords (caller, options, "shape", [], "dtype", "", "copy", false);
  format = name(1:3);
  is_array = name(5) == "a";
  fewest = 2 - (is_array && any (strcmp (format, {"csr", "coo"})));
  if (! is_none (shape))
    shape = sparse_shape (caller, shape, fewest);
  endif
  if (is_shape (x, shape, format))
    none = iota (0);
    m = sparse_assembled (sparse_shape (caller, x, fewest), none, none, none, is_array);
  elseif (iscell (x))
    m = sparse_from_lists (caller, x, format, shape, dtype, is_array);
  else
    m = sparse_of (caller, x, is_array);
    if (m.is_vector && ! is_array)
      m = sparse_state (m.engine, m.dtype, m.format, false);
    endif
    m.is_array = is_array;
  endif
  if (! (isempty (shape) || isequal (shape, m.shape)))
    error ('%s: "shape" is %s, but the matrix has the shape %s', caller, mat2str (shape),
           mat2str (m.shape));
  endif
  a = sparse_object (sparse_as (caller, m, format, dtype));
endfunction

## Everywhere in cp, a host row of whole numbers is a tuple.
function yes = is_shape (x, shape, format)
  is_plain = @(n) isnumeric (n) && isreal (n) && ! (isgpuarray (n) || issparse (n));
  if (iscell (x))
    yes = (any (numel (x) == [1, 2]) && all (cellfun (@(n) is_plain (n) && isscalar (n), x))
           && (isempty (shape) || ! strcmp (format, "dia")));
  else
    yes = (is_plain (x) && size_equal (x, [0, 0]) && all (isfinite (x) & x == fix (x) & x >= 0)
           && ! isequal (shape, [1, 2]));
  endif
endfunction

## [VALUES, ...] = cp.unique (A, "return_index", false, "return_inverse", false,
##                            "return_counts", false, "axis", AXIS, "equal_nan", true)
##
## The different elements of A, or slices along AXIS, sorted.  The outputs that
## are asked for follow: the first index of each, the index among them of each
## element of A, and how often each occurs.
##
## Example:
##   [values, counts] = cp.unique ([3 1 3], "return_counts", true)

function [values, varargout] = unique (a, varargin)
  [with_index, with_inverse, with_counts, axis, equal_nan] = read_keywords ("unique", varargin,
    "return_index", false, "return_inverse", false, "return_counts", false, "axis", [],
    "equal_nan", true, "sorted", true);
  shape = cp.shape (a);
  [a, axis] = one_axis ("unique", a, axis);
  n = a.shape(axis + 1);
  if (a.ndim == 1 && ! any (strcmp (a.dtype, {"float16", "complex64", "complex128"})))
    [done, values, varargout] = of_real_vector (a, shape, with_index, with_inverse, with_counts,
                                                equal_nan);
    if (done)
      return;
    endif
  endif
  if (a.ndim > 1)
    shape = n;
    [order, changes] = compare_slices (cp.moveaxis (a, axis, -1), n);
    sorted = index_along (a, axis, order);
  else
    if (with_index || with_inverse)
      order = cp.argsort (a);
      sorted = a(order);
    else
      sorted = cp.sort (a);
    endif
    changes = sorted("1:") != sorted(":-1");
    if (equal_nan)
      changes = changes & ! cp.isnan (sorted(":-1"));
    endif
  endif
  is_first = cp.concatenate ({cp.ones(min (n, 1), "bool"), changes});
  starts = cp.flatnonzero (is_first);
  values = index_along (sorted, axis, starts);
  varargout = {};
  if (with_index)
    varargout{end+1} = order(starts);
  endif
  if (with_inverse)
    inverse = cp.zeros (n, "int64");
    inverse(order) = cp.cumsum (is_first) - 1;
    varargout{end+1} = cp.reshape (inverse, shape);
  endif
  if (with_counts)
    varargout{end+1} = cp.diff (cp.append (starts, n));
  endif
endfunction

## Octave's unique, unless that leaves several NaNs where one is wanted.
function [done, values, others] = of_real_vector (a, shape, with_index, with_inverse, with_counts,
                                                  equal_nan)
  found = cell (1, 1 + max (with_index != 0, 2 * (with_inverse || with_counts)));
  [done, found{:}] = __cpgpu__ ("plain_unique", __cpgpu_plain__ (a));
  count = numel (found{1});
  done = done && ! (equal_nan && isfloat (a) && count > 1 && isnan (found{1}(end-1)));
  values = others = {};
  if (! done)
    return;
  endif
  values = __cpgpu_numpy__ (found{1}, count, a.dtype);
  if (with_index)
    others{end+1} = __cpgpu_numpy__ (found{2} - 1, count, "int64");
  endif
  if (with_inverse)
    others{end+1} = cp.reshape (__cpgpu_numpy__ (found{3} - 1, a.size, "int64"), shape);
  endif
  if (with_counts)
    others{end+1} = __cpgpu_numpy__ (__cpgpu__ ("count_groups", found{3}, count), count, "int64");
  endif
endfunction

## The order of the N slices along the last axis, and which then differ from the one before.
function [order, changes] = compare_slices (a, n)
  keys = cp.reshape (a, [prod(a.shape(1:end-1)), n]);
  order = cp.arange (n);
  if (keys.size > 0)
    order = cp.lexsort (keys("::-1"));
  endif
  keys = keys(":", order);
  changes = cp.any (keys(":, 1:") != keys(":, :-1"), 0);
endfunction

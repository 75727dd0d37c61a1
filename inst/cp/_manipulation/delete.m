## B = cp.delete (A, OBJ, "axis", AXIS)
##
## A without the slices along AXIS, or the elements of cp.ravel (A), that OBJ
## names: indices, a mask, or a slice such as "::2".
##
## Example:
##   cp.delete ([10 20 30 40], [0 -1])

function b = delete (a, obj, varargin)
  axis = read_keywords ("delete", varargin, "axis", []);
  [a, axis] = one_axis ("delete", with_rank ("delete", a, ! is_none (axis)), axis);
  n = a.shape(axis + 1);
  if (islogical (obj))
    kept = ! cp.asarray (obj);
    if (! isequal (kept.shape, n))
      error ("cp.delete: a mask must be a vector of length %d", n);
    endif
  else
    if (! ischar (obj))
      obj = checked_places ("delete", obj, n, "raise");
    endif
    kept = cp.ones (n, "bool");
    kept(obj) = false;
  endif
  b = index_along (a, axis, kept);
endfunction

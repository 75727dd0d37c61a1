## [LENGTHS, AXES] = transform_axes (CALLER, SHAPE, LENGTHS, AXES, SEVERAL, TO_REAL)
##
## Check the "n" and "axis" of a transform of an array of this SHAPE, or with SEVERAL
## its "s" and "axes".  The results count from 1, and have their defaults.  Only
## NumPy's functions may repeat an axis.

function [lengths, axes] = transform_axes (caller, shape, lengths, axes, several, to_real)
  names = {'"n"', '"axis"'; '"s"', '"axes"'}(1 + several, :);
  given = ! is_none (lengths);
  if (several && is_none (axes))
    axes = -merge (given, numel (lengths), numel (shape)):-1;
  endif
  if (! (isscalar (axes) && isa (axes, "double") && ! isgpuarray (axes) && axes == fix (axes)))
    axes = whole_numbers (caller, names{2}, axes, -Inf, merge (several, numel (axes), 1));
  endif
  if (isscalar (axes) || caller(1) == "c")
    axes = __cpgpu_axes__ (caller, axes, numel (shape)) + 1;
  else
    axes = arrayfun (@(axis) __cpgpu_axes__ (caller, axis, numel (shape)), axes) + 1;
  endif
  if (given)
    lengths = whole_numbers (caller, names{1}, lengths, -Inf, merge (several, numel (lengths), 1));
    if (numel (lengths) != numel (axes))
      error ('%s: "s" and "axes" must have the same length', full_name_of (caller));
    endif
    kept = several & lengths == -1;
    lengths(kept) = shape(axes(kept));
  else
    lengths = shape(axes);
    if (to_real && ! isempty (axes))
      lengths(end) = 2 * (lengths(end) - 1);
    endif
  endif
  if (any (lengths < 1))
    error ("%s: a transform needs at least 1 point, but has %d", full_name_of (caller),
           min (lengths));
  endif
endfunction

## [X, TOP, AXES] = softmax_arguments (CALLER, X, ...)
##
## The array and the axes of softmax or log_softmax, and the largest elements
## along those, which keep their axes.

function [x, top, axis] = softmax_arguments (caller, x, varargin)
  if (nargin < 2)
    error ("%s: takes at least 1 argument", caller);
  endif
  x = cp.asarray (x);
  axis = reduced_axes (caller, x, read_keywords (caller, varargin, "axis", []));
  if (strcmp (x.dtype, "bool"))
    error ("%s: not defined for bool", caller);
  elseif (any (x.shape(axis + 1) == 0))
    error ("%s: an axis that is summed over must not be empty", caller);
  endif
  top = cp.max (x, axis, true);
endfunction

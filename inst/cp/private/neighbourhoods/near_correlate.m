## Y = near_correlate (NAME, X, GIVEN, CONVOLVES, IS_LINE)
##
## correlate, convolve and their 1-d forms.

function y = near_correlate (name, x, given, convolves, is_line)
  if (is_line)
    [weights, axes, output, mode, cval, origin] = ...
      read_keywords (name, given, "weights", [], "axis", -1, "output", "", "mode", "reflect",
                     "cval", 0, "origin", 0);
  else
    [weights, output, mode, cval, origin, axes] = ...
      read_keywords (name, given, "weights", [], "output", "", "mode", "reflect", "cval", 0,
                     "origin", 0, "axes", []);
  endif
  is_complex = iscomplex (weights);
  [weights, shape] = near_array (name, "weights", weights);
  if (is_complex && isempty (output))
    output = cp.result_type (cp.asarray (x), "complex64");
  endif
  [x, output] = near_input (name, x, output, true);
  if (is_line)
    axes = near_axes (name, axes, x.ndim, "one");
  else
    axes = near_axes (name, axes, x.ndim);
  endif
  [window, before] = near_window (name, shape, origin, axes, x.ndim);
  [edge, cval] = near_edges (name, mode, cval);
  if (convolves)
    weights = weights(end:-1:1);
    before = window - 1 - before;
  else
    weights = conj (weights);
  endif
  if (is_complex)
    weights = complex (weights);
  endif
  y = near_sum (name, x, window, before, weights, edge, cval, output, is_line);
endfunction

## Y = near_extremum_line (NAME, X, GIVEN, IS_GREATEST)
##
## minimum_filter1d and maximum_filter1d.

function y = near_extremum_line (name, x, given, is_greatest)
  [length, axis, output, mode, cval, origin] = ...
    read_keywords (name, given, "size", [], "axis", -1, "output", "", "mode", "reflect",
                   "cval", 0, "origin", 0);
  [x, output] = near_input (name, x, output, false);
  axis = near_axes (name, axis, x.ndim, "one");
  [window, before] = near_window (name, near_each (name, "size", length, 1), origin, axis, x.ndim);
  [edge, cval] = near_edges (name, mode, cval);
  y = near_box (name, x, axis, window, before, edge, cval, output, is_greatest);
endfunction

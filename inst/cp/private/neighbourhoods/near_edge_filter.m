## Y = near_edge_filter (NAME, X, GIVEN, SMOOTHING)
##
## sobel and prewitt: a difference along one axis, and SMOOTHING along the others.

function y = near_edge_filter (name, x, given, smoothing)
  [axis, output, mode, cval] = read_keywords (name, given, "axis", -1, "output", "",
                                              "mode", "reflect", "cval", 0);
  [x, output] = near_input (name, x, output, true);
  axis = near_axes (name, axis, x.ndim, "one");
  [edges, cval] = near_edges (name, mode, cval, x.ndim);
  y = near_line (name, x, axis, [-1; 0; 1], edges(axis + 1), cval, output);
  for other = [0:axis-1, axis+1:x.ndim-1]
    y = near_line (name, y, other, smoothing, edges(other + 1), cval, output);
  endfor
endfunction

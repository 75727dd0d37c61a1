## [N, XEDGES, YEDGES] = cp.histogram2d (X, Y, "bins", 10, "range", RANGE, "density", false,
##                                       "weights", W)
##
## cp.histogramdd of the points (X, Y).  Three or more numbers for "bins" are the
## edges of both axes.
##
## Example:
##   n = cp.histogram2d ([0 1 1], [0 2 3], [2 3])

function [n, x_edges, y_edges] = histogram2d (x, y, varargin)
  [x, y] = deal (with_rank ("histogram2d", x, 1, 1), with_rank ("histogram2d", y, 1, 1));
  if (x.size != y.size)
    error ("cp.histogram2d: X and Y must have the same length");
  endif
  dtype = cp.result_type (x, y);
  [n, edges] = grid_histogram ("histogram2d", {cp.astype(x, dtype), cp.astype(y, dtype)},
                               varargin, true);
  [x_edges, y_edges] = edges{:};
endfunction

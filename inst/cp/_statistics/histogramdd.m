## [N, EDGES] = cp.histogramdd (SAMPLE, "bins", 10, "range", RANGE, "density", false,
##                              "weights", W)
##
## How many points, or how much weight, falls in each bin of a grid.  SAMPLE has a
## row for each point, or is a cell with a vector for each axis.  EDGES is a cell.
##
## "bins" is one count, a count for each axis, or a cell with a count or the edges
## of each.  RANGE has a row, or a cell, for each axis.  Otherwise it is as
## cp.histogram, but N is float64.
##
## Example:
##   [n, edges] = cp.histogramdd ([0 0; 1 2; 1 3], [2 3])

function [n, edges] = histogramdd (sample, varargin)
  if (iscell (sample))
    sample = cp.stack (sample, -1);
  endif
  sample = with_rank ("histogramdd", sample, 0, 2);
  if (sample.ndim < 2)
    sample = cp.reshape (sample, [sample.size, 1]);
  endif
  [n, edges] = grid_histogram ("histogramdd", cp.unstack (sample, 1), varargin, false);
endfunction

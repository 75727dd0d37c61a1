## Y = cupyx.scipy.signal.medfilt (X, kernel_size)
##
## The median of each window, with zeros past the edges.  "kernel_size" is odd,
## and by default 3 along each axis.
##
## Example:
##   cupyx.scipy.signal.medfilt ([2 80 6 3 5])

function Y = medfilt (X, varargin)
  name = "cupyx.scipy.signal.medfilt";
  shape = read_keywords (name, varargin, "kernel_size", []);
  X = cp.atleast_1d (X);
  shape = near_each (name, "kernel_size", merge (is_none (shape), {3}, {shape}){1}, X.ndim);
  Y = near_odd_rank (name, X, @(count) floor (count / 2), shape, []);
endfunction

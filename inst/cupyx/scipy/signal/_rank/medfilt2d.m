## Y = cupyx.scipy.signal.medfilt2d (X, kernel_size)
##
## medfilt of a 2-d array.
##
## Example:
##   cupyx.scipy.signal.medfilt2d (magic (5), [3 1])

function Y = medfilt2d (X, varargin)
  name = "cupyx.scipy.signal.medfilt2d";
  shape = read_keywords (name, varargin, "kernel_size", []);
  X = with_rank (name, X, 2, 2);
  shape = near_each (name, "kernel_size", merge (is_none (shape), {3}, {shape}){1}, 2);
  Y = near_odd_rank (name, X, @(count) floor (count / 2), shape, []);
endfunction

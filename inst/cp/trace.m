## T = cp.trace (A, "offset", 0, "axis1", 0, "axis2", 1, "dtype", DTYPE)
##
## The sum of each diagonal that cp.diagonal gives.
##
## Example:
##   cp.trace (magic (4))

function t = trace (a, varargin)
  [offset, first, second, dtype] = __cpgpu_keywords__ ("trace", varargin, "offset", 0, "axis1", 0,
                                                       "axis2", 1, "dtype", []);
  t = cp.sum (__cpgpu_diagonal__ ("trace", a, offset, [first, second]), -1, "dtype", dtype);
endfunction

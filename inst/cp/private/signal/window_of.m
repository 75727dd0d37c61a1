## W = window_of (CALLER, M, PROFILE)
##
## The function PROFILE at M points from -1 to 1.  A single point is 1.

function w = window_of (caller, m, profile)
  m = max (whole_numbers (caller, "M", m, -Inf, 1), 0);
  w = ones (1, m, "gpuArray");
  if (m > 1)
    w = profile ((gpuarray (1 - m):2:m - 1) / (m - 1));
  endif
  w = __cpgpu_numpy__ (w, m, "float64");
endfunction

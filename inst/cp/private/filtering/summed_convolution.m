## C = summed_convolution (A, V, MODE, DTYPE, EARLY)
##
## The convolution of two arrays that are not empty, as DTYPE, and as accurate as sums
## are.  For "valid", A is the larger.  Of two middles, "same" takes the first if EARLY.

function c = summed_convolution (a, v, mode, dtype, early = true)
  switch (mode)
    case "full"
      shape = a.shape + v.shape - 1;
    case "same"
      shape = a.shape;
    case "valid"
      shape = a.shape - v.shape + 1;
  endswitch
  if (any (dtype(1) == "fc"))
    c = __cpgpu__ ("convolve_every_tap", in_precision_of (dtype, __cpgpu_plain__ (a)),
                   in_precision_of (dtype, __cpgpu_plain__ (v)), mode, early);
    c = __cpgpu_numpy__ (c, shape, dtype);
  else
    product = @(x, y) __cpgpu_numpy__ (__cpgpu__ ("convolve_every_tap", x, y, mode, early), shape,
                                       "int64");
    c = cp.astype (wrapped_products (cp.astype (a, dtype), cp.astype (v, dtype), product), dtype);
  endif
endfunction

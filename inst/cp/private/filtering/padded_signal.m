## Y = padded_signal (X, MARGIN, KIND, DTYPE)
##
## The lines X of an array of DTYPE, with a MARGIN at each end that is "even", "odd",
## "constant" or "zeros".

function x = padded_signal (x, margin, kind, dtype)
  mode = struct ("even", "reflect", "odd", "antireflect", "constant", "edge",
                 "zeros", "constant").(kind);
  x = __cpgpu_signals__.extended (x, margin, margin, mode);
  if (kind(1) == "o" && any (dtype(1) == "iu"))
    ## SciPy reflects integers in their own dtype, where they may wrap.
    wrapped = cp.astype (__cpgpu_numpy__ (x, size (x), "int64"), dtype);
    x = cast (__cpgpu_plain__ (wrapped), underlyingType (x));
  endif
endfunction

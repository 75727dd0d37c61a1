## Y = cp.i0 (X)
##
## The modified Bessel function of the first kind and order 0, of each real
## element.
##
## Example:
##   cp.i0 ([0 1 2])

function y = i0 (x)
  x = cp.asarray (x);
  if (iscomplex (x))
    error ("cp.i0: not defined for %s", x.dtype);
  endif
  ## Past 750 the result has overflowed.
  near = cp.fmin (cp.abs (cp.astype (x, "float64")), 750);
  scaled = __cpgpu_numpy__ (real (besseli (0, __cpgpu_plain__ (near), 1)), x.shape, "float64");
  y = cp.where (cp.isfinite (x), cp.exp (near) .* scaled, NaN);
  if (__cpgpu_tape__ ("traced", x))
    ## The kinks of the two factors at 0 do not cancel.
    y = __cpgpu_package__.modelled (y, cupyx.scipy.special.i0 (x));
  endif
  y = cp.astype (y, cp.result_type (x, 0.5));
endfunction

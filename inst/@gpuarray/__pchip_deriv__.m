## The slopes that keep a cubic through X and Y monotonic between the nodes (Fritsch
## and Butland, 1984).  Octave's interp2 calls this.  Octave 7 takes only Y's real part.

function slopes = __pchip_deriv__ (x, y, dim = 1)
  dim = 1 + (gather (dim) == 2);
  n = numel (x);
  if (n < 2 || ! ismatrix (y) || size (y, dim) != n)
    slopes = __cpgpu_fallback__ ("__pchip_deriv__", x, y, dim);
    return;
  elseif (since_octave (8) && iscomplex (y))
    slopes = __pchip_deriv__ (x, real (y), dim) + 1i * __pchip_deriv__ (x, imag (y), dim);
    return;
  endif
  precision = merge (isa (x, "single") || isa (y, "single"), @single, @double);
  widths = diff (precision (real (gpuarray (x(:)))));
  widths = reshape (widths, merge (dim == 1, [n - 1, 1], [1, n - 1]));
  secants = diff (precision (real (gpuarray (y))), 1, dim) ./ widths;
  if (n == 2)
    slopes = cat (dim, secants, secants);
    return;
  endif
  pieces = @(near, far) {slice_along(secants, dim, near), slice_along(secants, dim, far), ...
                         widths(near), widths(far)};
  slopes = cat (dim, at_end (pieces (1, 2){:}), between (pieces (1:n-2, 2:n-1){:}),
                at_end (pieces (n - 1, n - 2){:}));
endfunction

## A weighted harmonic mean of the secants on either side, or 0 at an extremum.
function slope = between (left, right, left_width, right_width)
  width = left_width + right_width;
  thrice = width + width + width;
  steeper = max (abs (left), abs (right));
  slope = min (abs (left), abs (right)) ./ ((width + left_width) ./ thrice .* (left ./ steeper)
                                            + (width + right_width) ./ thrice .* (right ./ steeper));
  slope = merge (agreement (left, right) > 0, slope, zeros ("like", slope));
endfunction

## The slope of the parabola through three nodes, limited so as not to overshoot.
function slope = at_end (near, far, near_width, far_width)
  width = near_width + far_width;
  slope = (near_width + width) ./ width .* near - near_width ./ width .* far;
  limited = merge (agreement (near, far) < 0 & abs (slope) > abs (3 * near), 3 * near, slope);
  slope = merge (agreement (slope, near) > 0, limited, zeros ("like", slope));
endfunction

## The sign of A .* B, which cannot underflow, and in which a NaN counts as positive.
function product = agreement (a, b)
  product = (a != 0 & b != 0) .* (1 - 2 * xor (a < 0, b < 0));
endfunction

## Y = sinc (X)
##
## Compute sin (pi * X) / (pi * X) for each element of a gpuarray, and 1 at 0.
## The result is double, as on the host.
##
## Example:
##   sinc (gpuarray (-2:0.5:2))

function y = sinc (x)
  angle = pi * x;
  if (__cpgpu_tape__ ("traced", x))
    ## At 0 the quotient has no slope, but the series has.
    y = double (merge (x == 0, 1 - angle .^ 2 / 6, sin (angle) ./ (angle + (x == 0))));
  else
    y = merge (x == 0, 1, double (sin (angle) ./ angle));
  endif
endfunction

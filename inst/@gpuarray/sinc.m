## Y = sinc (X)
##
## Compute sin (pi * X) / (pi * X) for each element of a gpuarray, and 1 at 0.
## The result is double, as on the host.
##
## Example:
##   sinc (gpuarray (-2:0.5:2))

function y = sinc (x)
  angle = pi * x;
  y = merge (x == 0, 1, double (sin (angle) ./ angle));
endfunction

## Y = cp.sinc (X)
##
## sin (pi * X) ./ (pi * X), which is 1 at 0.
##
## Example:
##   cp.sinc ([0 0.5 1])

function y = sinc (x)
  angle = cp.asarray (x) .* pi;
  y = cp.where (angle == 0, 1, cp.sin (angle) ./ angle);
endfunction

## Y = cp.sinc (X)
##
## sin (pi * X) ./ (pi * X), which is 1 at 0.
##
## Example:
##   cp.sinc ([0 0.5 1])

function y = sinc (x)
  angle = cp.asarray (x) .* pi;
  if (__cpgpu_tape__ ("traced", angle))
    ## At 0 the quotient has no slope, but the series has.
    y = cp.where (angle == 0, 1 - angle .^ 2 ./ 6, cp.sin (angle) ./ (angle + (angle == 0)));
  else
    y = cp.where (angle == 0, 1, cp.sin (angle) ./ angle);
  endif
endfunction

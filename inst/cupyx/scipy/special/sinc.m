## Y = cupyx.scipy.special.sinc (X)
##
## sin (pi * X) / (pi * X), and 1 at 0.
##
## Example:
##   cupyx.scipy.special.sinc ([0 0.5 1.5])

function Y = sinc (X)
  if (nargin != 1)
    error ("cupyx.scipy.special.sinc: takes 1 argument");
  endif
  Y = cp.sinc (X);
endfunction

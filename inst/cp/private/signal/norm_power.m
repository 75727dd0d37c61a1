## POWER = norm_power (CALLER, NORM, INVERSE)
##
## The power of its number of points by which NORM has a transform divided.

function power = norm_power (caller, norm, inverse)
  power = 1;
  if (! (strcmp (norm, "backward") || isempty (norm)))
    power = (one_of (caller, "norm", norm, {"forward", "ortho", "backward"}) - 1) / 2;
  endif
  if (! inverse)
    power = 1 - power;
  endif
endfunction

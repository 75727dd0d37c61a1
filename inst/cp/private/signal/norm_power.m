## POWER = norm_power (CALLER, NORM, INVERSE)
##
## The power of its number of points by which NORM has a transform divided.

function power = norm_power (caller, norm, inverse)
  if (isempty (norm))
    norm = "backward";
  endif
  power = (one_of (caller, "norm", norm, {"forward", "ortho", "backward"}) - 1) / 2;
  if (! inverse)
    power = 1 - power;
  endif
endfunction

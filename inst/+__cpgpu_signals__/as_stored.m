## Y = as_stored (X)
##
## The gpuarray X in the class that an array of doubles has once X is written into it,
## which depends on the version of Octave.

function x = as_stored (x)
  if (! isa (x, "double"))
    target = [0 0];
    target(1) = ones (1, underlyingType (x));
    x = cast (x, class (target));
  endif
endfunction

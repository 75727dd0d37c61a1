## A where KEPT, which broadcasts, is not zero, and otherwise OTHER, whose class the
## result has.  Unlike merge, this takes logical values.

function a = otherwise_use (a, kept, other)
  kept = kept & true (size (a), "gpuarray");
  if (islogical (other))
    a = (kept & a) | (! kept & other);
  else
    a = merge (kept, cast (a, underlyingType (other)), other);
  endif
endfunction

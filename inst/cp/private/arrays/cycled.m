## B = cycled (V, COUNT)
##
## A vector of COUNT elements: those of V in C order, again and again.

function b = cycled (v, count)
  b = cp.ravel (v);
  if (b.size == 1)
    b = cp.broadcast_to (b, count);
  elseif (b.size >= count)
    b = b(cp.slice (count));
  else
    b = b(cp.remainder (iota (count), b.size));
  endif
endfunction

## X as a host double if it is one whole double from LEAST to 2^31 - 1, and otherwise [].

function n = whole_number (x, least)
  n = [];
  if (isa (x, "double") && isscalar (x) && ! issparse (x))
    x = gather (x);
    if (isreal (x) && x == fix (x) && x >= least && x < 2 ^ 31)
      n = x;
    endif
  endif
endfunction

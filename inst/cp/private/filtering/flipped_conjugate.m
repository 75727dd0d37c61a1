## B = flipped_conjugate (A)
##
## The kernel by which to convolve, so as to correlate with the array A.

function a = flipped_conjugate (a)
  if (a.ndim > 0)
    backward = {"::-1"}(ones (1, a.ndim));
    a = a(backward{:});
  endif
  if (a.dtype(1) == "c")
    a = cp.conj (a);
  endif
endfunction

## N = __cpgpu_statistics__.whole_number (CALLER, WHAT, N, LEAST)
##
## N as a host double.  It is an error of CALLER unless that is a whole number,
## and at least LEAST.

function n = whole_number (caller, what, n, least)
  if (isgpuarray (n))
    n = gather (n);
  endif
  if (! (isnumeric (n) && isscalar (n) && isreal (n) && n >= least && n == fix (n) && n < Inf))
    error ("%s: %s must be a whole number, at least %d", caller, what, least);
  endif
  n = double (n);
endfunction

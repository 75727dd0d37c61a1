## [V, PARTS] = orthonormalize (W, BASIS, WEIGH)
##
## What W adds to the orthonormal BASIS, with length 1 unless it is zero.  If WEIGH is not
## empty, it multiplies by the matrix of the inner product.  Nothing is read: PARTS are
## device arrays, of which hessenberg_columns makes the coefficients.
##
## Two passes of classical Gram-Schmidt are as accurate as the modified method, and
## take four products however wide the basis is.

function [v, parts] = orthonormalize (w, basis, weigh)
  if (isempty (weigh))
    first = basis' * w;
    w -= basis * first;
    second = basis' * w;
    w -= basis * second;
    extent = norm (w);
  else
    first = basis' * weigh (w);
    w -= basis * first;
    second = basis' * weigh (w);
    w -= basis * second;
    extent = sqrt (abs (w' * weigh (w)));
  endif
  v = w / (extent + (extent == 0));
  parts = {first; second; extent};
endfunction

## Y = pagectranspose (X)
##
## Transpose and conjugate each page of a host or device array:
## Y(:,:,k) = X(:,:,k)'
##
## Example:
##
##   pagectranspose (gpuarray (cat (3, [1, 2i], [3i, 4])))   # 2x1x2
##
## See also: pagetranspose, pagemtimes, permute.

function y = pagectranspose (x)
  if (nargin != 1)
    error ("Octave:invalid-fun-call", "pagectranspose: takes one argument");
  endif
  y = pagetranspose (x);
  if (isfloat (y))
    y = conj (y);
  endif
endfunction

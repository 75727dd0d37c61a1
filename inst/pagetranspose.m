## Y = pagetranspose (X)
##
## Transpose each page of a host or device array: Y(:,:,k) = X(:,:,k).'
##
## Example:
##
##   size (pagetranspose (gpuarray (ones (2, 3, 4))))   # 3 2 4
##
## See also: pagectranspose, pagemtimes, permute.

function y = pagetranspose (x)
  if (nargin != 1)
    error ("Octave:invalid-fun-call", "pagetranspose: takes one argument");
  endif
  y = permute (x, [2, 1, 3:ndims(x)]);
endfunction

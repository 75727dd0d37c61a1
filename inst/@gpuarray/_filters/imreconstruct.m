## Y = imreconstruct (MARKER, MASK)
## Y = imreconstruct (MARKER, MASK, CONN)
##
## Dilate the gpuarray MARKER under MASK until nothing changes, as the image package
## does.  CONN is 4, 8, 6, 18, 26 or an array, and by default has every neighbour.
##
## Example:
##   imreconstruct (gpuarray ([0 0 4 0 0]), [1 3 5 2 6])

function y = imreconstruct (varargin)
  chosen = [];
  if (any (nargin == [2 3]))
    [marker, mask] = varargin{1:2};
    is_real = @(x) (isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x);
    if (! (is_real (marker) && is_real (mask) && size_equal (marker, mask) && ndims (mask) <= 12
           && strcmp (classUnderlying (marker), classUnderlying (mask))))
    elseif (nargin == 3)
      chosen = __cpgpu_filters__.connectivity (varargin{3});
    else
      chosen = true (3 * ones (1, ndims (marker)));
    endif
  endif
  if (isempty (chosen))
    y = __cpgpu_fallback__ ("imreconstruct", varargin{:});
  else
    y = __cpgpu_filters__.reconstructed ("imreconstruct", marker, mask, chosen);
  endif
endfunction

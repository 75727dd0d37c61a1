## [J, H] = imrotate (I, DEGREES, METHOD, BOX, OUTSIDE)
##
## Rotate each plane of an image anticlockwise about its centre, as the image
## package does.  METHOD is "nearest" (the default), "bilinear" or "bicubic", or
## with the package loaded "Fourier".  BOX is "loose" (the default), or "crop" to
## keep the size.  Pixels from beyond the image are OUTSIDE, by default 0.  H takes
## [x; y; 1] in I to its place in J.
##
## Example:
##   imrotate (gpuarray (magic (4)), 30, "bilinear", "crop")

function [rotated, H] = imrotate (varargin)
  ## The package places pixels by products of matrices.  Their last bits depend on the BLAS, and
  ## decide the pixels that lie on an edge or half way between two.  So the BLAS makes the small
  ## products here too, and the kernel is told whether it fuses multiplication and addition.
  persistent fuses = 0 != (repmat ([-1, 1 + 2^-30, 0], 3, 1)
                           * repmat ([1; 1 - 2^-30; 1], 1, 64))(1);
  [R, centre, middle, corners, quarters, crops] = __cpgpu__ ("rotation_of", varargin{:});
  if (isempty (R))
    [rotated, H] = by_the_package (varargin{:});
    return;
  endif
  H = [R, middle - R * centre; 0, 0, 1];
  if (isempty (quarters))
    rotated = __cpgpu__ ("rotate_planes", H * corners, inv (H), fuses, varargin{:});
  else
    rotated = by_right_angles (gpuarray (varargin{1}), quarters, crops);
  endif
  if (isempty (rotated))
    [rotated, H] = __cpgpu_fallback__ ("imrotate", varargin{:});
  elseif (nargout > 1)
    H = gpuarray (H);
  endif
endfunction

## The package's own shears run on the device.
function [rotated, H] = by_the_package (image, varargin)
  if (nargin >= 3 && nargin <= 5 && ischar (varargin{2}) && strcmpi (varargin{2}, "fourier")
      && isscalar (varargin{1}) && isnumeric (varargin{1}) && ! isempty (image))
    [rotated, H] = builtin ("imrotate", gpuarray (image), gather (varargin{1}), varargin{2:end});
    H = gpuarray (H);
  else
    [rotated, H] = __cpgpu_fallback__ ("imrotate", image, varargin{:});
  endif
endfunction

## To keep an oblong's size its middle square is turned.  The rest is zero whatever lies outside.
function turned = by_right_angles (image, quarters, crops)
  if (! crops || mod (quarters, 2) == 0 || rows (image) == columns (image))
    turned = rotdim (image, quarters, [1, 2]);
    return;
  endif
  side = min (rows (image), columns (image));
  square = {(rows (image) - side) / 2 + (1:side), (columns (image) - side) / 2 + (1:side), ":"};
  turned = zeros (size (image), underlyingType (image), "gpuarray");
  turned(square{:}) = rotdim (image(square{:}), quarters, [1, 2]);
endfunction

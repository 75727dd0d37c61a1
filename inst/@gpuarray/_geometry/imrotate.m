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

function [rotated, H] = imrotate (image, degrees = [], method = "nearest", box = "loose",
                                  outside = 0, varargin)
  angle = __cpgpu_geometry__.finite_doubles (degrees);
  kernel = __cpgpu_geometry__.kernel_named (method);
  rotated = [];
  if (nargin <= 5 && __cpgpu_geometry__.is_image (image) && ! isempty (image) && isscalar (angle)
      && ! isempty (kernel) && ischar (box) && isrow (box) && any (strcmpi (box, {"loose", "crop"}))
      && isscalar (outside))
    angle = mod (angle, 360);
    crops = strcmpi (box, "crop");
    sides = [columns(image); rows(image)];
    H = rotation (angle, sides, crops);
    if (mod (angle, 90) == 0 && (! crops || mod (angle, 180) == 0 || sides(1) == sides(2)))
      rotated = rotdim (gpuarray (image), angle / 90, [1, 2]);
    elseif (mod (angle, 90) == 0 && mod (sides(1) - sides(2), 2) == 0)
      rotated = turned_square (gpuarray (image), angle / 90);
    else
      rotated = warped (gpuarray (image), H, sides, crops, kernel, gather (outside));
    endif
  elseif (nargin <= 5 && isscalar (angle) && ischar (method) && strcmpi (method, "fourier"))
    ## The package's own shears run on the device.
    [rotated, H] = builtin ("imrotate", gpuarray (image), angle, method, box, outside);
  endif
  if (isempty (rotated))
    given = {image, degrees, method, box, outside, varargin{:}};
    [rotated, H] = __cpgpu_fallback__ ("imrotate", given{1:nargin});
  elseif (nargout > 1)
    H = gpuarray (H);
  endif
endfunction

## Takes the centre of the image to that of its box.
function H = rotation (degrees, sides, crops)
  radians = degrees * pi / 180;
  R = [cos(radians), sin(radians); -sin(radians), cos(radians)];
  box = sides;
  if (! crops)
    box = round (abs (R) * (sides - 1)) + 1;
  endif
  H = [R, (box + 1) / 2 - R * ((sides + 1) / 2); 0, 0, 1];
endfunction

## The middle square is turned, and the rest is zero whatever the value outside.
function turned = turned_square (image, quarters)
  side = min (rows (image), columns (image));
  square = {(rows (image) - side) / 2 + (1:side), (columns (image) - side) / 2 + (1:side), ":"};
  turned = zeros (size (image), underlyingType (image), "gpuarray");
  turned(square{:}) = rotdim (image(square{:}), quarters, [1, 2]);
endfunction

## Gives [] where the package has other rules: for vectors, and for a value outside that would
## change the class in which it works.
function image = warped (image, H, sides, crops, kernel, outside)
  corners = H * [1, 1, sides(1), sides(1); 1, sides(2), 1, sides(2); 1, 1, 1, 1];
  first = round (min (corners(1:2,:), [], 2));
  box = round (max (corners(1:2,:), [], 2)) - first + 1;
  if (crops)
    first += (box - sides) / 2;
    box = sides;
  endif
  keeps_class = (isa (outside, "double")
                 || (isnumeric (outside) && isa (outside, underlyingType (image))));
  if (ndims (image) > 3 || any ([sides; box] < 2) || ! keeps_class || ! isreal (outside)
      || (islogical (image) && isnan (outside)))
    image = [];
  else
    image = __cpgpu__ ("warp_planes", image, box(2), box(1), first, inv (H)(1:2,:).', outside,
                       host_fuses (), kernel);
  endif
endfunction

## The package finds each pixel's place by a product of matrices.  Its last bit decides the pixels
## that lie on an edge or half way between two, and depends on the BLAS.
function answer = host_fuses ()
  persistent residue = repmat ([-1, 1 + 2^-30, 0], 3, 1) * repmat ([1; 1 - 2^-30; 1], 1, 64);
  answer = residue(1) != 0;
endfunction

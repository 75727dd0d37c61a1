## [R, XP] = radon (I)
## [R, XP] = radon (I, DEGREES)
##
## The Radon transform of a matrix, as the image package computes it: a column of
## R for each angle, by default 0:179, and a row for each distance XP from the
## centre.
##
## Example:
##   [R, xp] = radon (gpuarray (magic (4)), [0 45 90])

function [projections, distances] = radon (image, degrees = 0:179, varargin)
  if (nargin > 2 || ! (__cpgpu_geometry__.is_image (image) && ismatrix (image)) || isempty (image)
      || ! (isfloat (degrees) && __cpgpu_geometry__.is_image (degrees) && isvector (degrees))
      || isempty (degrees) || ! all (isfinite (gather (degrees))))
    [projections, distances] = __cpgpu_fallback__ ("radon",
                                                   {image, degrees, varargin{:}}{1:nargin});
    return;
  endif
  reach = ceil (sqrt (sumsq (size (image))) / 2 + 1);
  radians = double (gpuarray (degrees) * pi / 180);
  projections = __cpgpu__ ("project_image", gpuarray (image), cos (radians), sin (radians),
                           2 * reach + 1);
  projections = feval (underlyingType (degrees), projections);
  if (nargout > 1)
    distances = gpuarray (-reach:reach)(:);
  endif
endfunction

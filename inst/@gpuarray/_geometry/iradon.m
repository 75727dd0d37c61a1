## [I, RESPONSE] = iradon (R, DEGREES, METHOD, FILTER, SCALING, SIDE)
##
## Filtered back-projection of the columns of R, as the image package computes it.
## DEGREES has their angles, or the step between them; by default they share 180
## degrees.  METHOD is "nearest", "linear" (the default), "spline", "pchip" or
## "cubic".  FILTER is "Ram-Lak" (the default), "Shepp-Logan", "Cosine", "Hamming",
## "Hann" or "none", and passes the lowest part SCALING of the frequencies.  Any of
## those may be [].  I has SIDE rows and columns.
##
## Example:
##   iradon (radon (gpuarray (magic (4)), 0:10:170), 0:10:170)

function [image, response] = iradon (projections, varargin)
  response = [];
  if (nargin <= 6 && (isnumeric (projections) || islogical (projections))
      && ! issparse (projections) && ismatrix (projections) && ! isempty (projections))
    [degrees, method, window, scaling, side] = read_options (size (projections), varargin);
    if (! isempty (degrees)
        && (! strcmp (window, "none") || (isfloat (projections) && isreal (projections))))
      response = filter_response (window, 2 * 2 ^ nextpow2 (rows (projections)), scaling);
    endif
  endif
  if (isempty (response))
    [image, response] = __cpgpu_fallback__ ("iradon", projections, varargin{:});
    return;
  endif

  projections = gpuarray (projections);
  if (! strcmp (window, "none"))
    projections = filtered (projections, response);
  endif
  margin = ceil ((ceil (side * sqrt (2)) + 1 - rows (projections)) / 2);
  if (margin > 0)
    blank = zeros (margin, columns (projections), "gpuarray");
    projections = [blank; projections; blank];
  endif
  ## The host's sines decide the pixels that lie on a sample or half way between two.
  radians = degrees * (pi / 180);
  [values, degree] = pieces (double (projections), method);
  image = __cpgpu__ ("smear_projections", values, cos (radians), sin (radians), side, degree);
  image = feval (underlyingType (projections), image);
  if (nargout > 1)
    response = gpuarray (response);
  endif
endfunction

## DEGREES is [] if the options are for the package to deal with.
function [degrees, method, window, scaling, side] = read_options (shape, given)
  options = {180 * (0:shape(2) - 1) / shape(2), "linear", "ram-lak", 1, ...
             2 * floor(shape(1) / (2 * sqrt (2)))};
  is_given = ! cellfun ("isempty", given) | (1:numel (given)) == 5;
  options(is_given) = given(is_given);
  [degrees, method, window, scaling, side] = options{:};
  degrees = __cpgpu_geometry__.finite_doubles (degrees);
  scaling = __cpgpu_geometry__.finite_doubles (scaling);
  side = __cpgpu_geometry__.finite_doubles (side);
  if (isscalar (degrees) && shape(2) > 1)
    degrees = (0:shape(2) - 1) * degrees;
  endif
  if (isvector (degrees) && numel (degrees) == shape(2) && isscalar (scaling) && isscalar (side)
      && side == fix (side) && side >= 2 && ischar (window) && isrow (window) && ischar (method)
      && isrow (method)
      && any (strcmpi (method, {"nearest", "linear", "spline", "pchip", "cubic"})))
    [method, window] = deal (lower (method), lower (window));
  else
    degrees = [];
  endif
endfunction

## A windowed ramp over the frequencies that pass, in the order of fft; [] if there is none.
function response = filter_response (window, points, scaling)
  response = [];
  passed = floor (points * scaling);
  if (mod (passed, 2) == 1)
    passed = ceil (points * scaling);
  endif
  if (strcmp (window, "none"))
    response = 1;
    return;
  elseif (scaling > 1 || passed < 4 || mod (passed, 2) == 1)
    return;
  endif
  half = passed / 2;
  frequencies = [0:half, half - 1:-1:1]';
  switch (window)
    case "ram-lak"
      weights = 1;
    case "shepp-logan"
      weights = sinc (frequencies / passed);
    case "cosine"
      weights = sin (pi * ([half:passed - 1, 0:half - 1]' / passed));
    case "hamming"
      weights = fftshift (hamming (passed));
    case "hann"
      weights = fftshift (hanning (passed));
    otherwise
      return;
  endswitch
  response = zeros (points, 1);
  response([1:half, end - half + 1:end]) = weights .* (scaling / half * frequencies);
endfunction

function projections = filtered (projections, response)
  if (! isfloat (projections))
    projections = double (projections);
  endif
  spectra = fft (projections, numel (response), 1) .* response;
  projections = real (ifft (spectra, [], 1))(1:rows (projections),:);
endfunction

function [values, degree] = pieces (values, method)
  degree = double (! strcmp (method, "nearest"));
  if (! any (strcmp (method, {"nearest", "linear"})))
    fit = {@pchip, @spline}{1 + strcmp(method, "spline")};
    values = fit (1:rows (values), values.').coefs;
    degree = 3;
  endif
endfunction

## J = imresize (I, SCALE)
## J = imresize (I, [ROWS, COLUMNS])
## J = imresize (..., METHOD)
## J = imresize (..., PROPERTY, VALUE, ...)
##
## Resize each plane of an image, as the image package does.  One of ROWS and
## COLUMNS may be NaN, which keeps the proportions.  METHOD is "nearest",
## "bilinear", "bicubic" (the default), or a cell of a kernel's function and its
## width.  The properties are "Antialiasing", "Method", "OutputSize" and "Scale".
##
## Example:
##   imresize (gpuarray (magic (4)), 1.5, "bilinear")

function image = imresize (varargin)
  place = cellfun ("isclass", varargin, "cell");
  if (any (place))
    image = by_own_kernel (find (place, 1, "last"), varargin);
  else
    image = __cpgpu__ ("imresize", varargin{:});
  endif
endfunction

function image = by_own_kernel (place, given)
  method = given{place};
  axes = [];
  if (numel (method) == 2 && is_function_handle (method{1}))
    axes = __cpgpu__ ("resizing_of", place, method{2}, given{:});
  endif
  if (isempty (axes))
    image = __cpgpu_fallback__ ("imresize", given{:});
    return;
  endif
  in_single = any (strcmp (underlyingType (given{1}), {"uint8", "int8", "uint16", "int16"}));
  weights = {[], []};
  for dim = [2, 1](axes(3,[2, 1]) != 1)
    weights{dim} = weights_of (method{1}, dim, in_single, num2cell (axes(:,dim)){:});
  endfor
  image = __cpgpu__ ("resize_by_weights", weights{:}, place, method{2}, given{:});
endfunction

## The kernel gets its points as a vector along DIM.
function weights = weights_of (kernel, dim, in_single, count, taps, scale, factor)
  points = 0.5 + 1 / scale / 2 + (0:count - 1) / scale;
  if (dim == 1)
    points = points.';
  endif
  if (in_single)
    points = single (points);
  endif
  parts = points - floor (points);
  weights = zeros (count, taps);
  for tap = 1:taps
    weights(:,tap) = factor * kernel (factor * (tap - taps / 2 - parts));
  endfor
endfunction

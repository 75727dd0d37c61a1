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

function image = imresize (image, varargin)
  how = [];
  if (nargin <= 7 && (isnumeric (image) || islogical (image)) && ! issparse (image)
      && ! isempty (image))
    how = read_options ([rows(image), columns(image)], varargin);
  endif
  picks = ! isempty (how) && strcmp (how.kernel, "nearest") && ! any (how.smooths);
  if (isempty (how) || (ndims (image) > 3 && ! picks && any (how.scales != 1)))
    image = __cpgpu_fallback__ ("imresize", image, varargin{:});
    return;
  endif

  image = gpuarray (image);
  if (all (how.scales == 1))
  elseif (picks)
    image = image(round (min (max (centres (how, 1), 1), rows (image))),
                  round (min (max (centres (how, 2), 1), columns (image))), :);
  elseif (isreal (image))
    image = resampled (image, how);
  else
    image = complex (resampled (real (image), how), resampled (imag (image), how))(:,:,:);
  endif
endfunction

## The lengths, scales and kernel, and which axes are smoothed; [] for the package to deal with.
function how = read_options (lengths, given)
  how = wanted = scales = method = smooths = [];
  first = 1;
  if (mod (numel (given), 2) == 1)
    wanted = given{first++};
  elseif (! isempty (given) && isnumeric (given{1}))
    [wanted, method] = given{1:2};
    first = 3;
  endif
  for k = first:2:numel (given)
    if (strcmpi (given{k}, "Antialiasing"))
      smooths = gather (given{k+1});
    elseif (strcmpi (given{k}, "Method"))
      method = given{k+1};
    elseif (strcmpi (given{k}, "Scale"))
      scales = given{k+1};
    elseif (strcmpi (given{k}, "OutputSize") && isempty (wanted))
      wanted = given{k+1};
    else
      return;
    endif
  endfor

  if (isempty (method))
    kernel = "cubic";
  elseif (iscell (method) && numel (method) == 2 && is_function_handle (method{1})
          && isscalar (__cpgpu_geometry__.finite_doubles (method{2})) && method{2} > 0)
    kernel = {method{1}, gather(method{2})};
  else
    kernel = __cpgpu_geometry__.kernel_named (method);
  endif
  if (isempty (smooths))
    smooths = ! strcmp (kernel, "nearest")(1);
  endif
  if (isempty (kernel) || isempty (wanted) == isempty (scales) || ! isscalar (smooths)
      || ! (islogical (smooths) || isnumeric (smooths)) || isnan (smooths))
    return;
  endif
  is_size = numel (wanted) == 2;
  numbers = gather ({wanted, scales}{1 + isempty(wanted)})(:).';
  if (! (isa (numbers, "double") && isreal (numbers) && numel (numbers) <= 2))
    return;
  elseif (is_size)
    unknown = isnan (numbers);
    numbers(unknown) = lengths(unknown) .* (numbers([2, 1])(unknown) ./ lengths([2, 1])(unknown));
    scales = numbers ./ lengths;
  else
    scales = numbers .* [1, 1];
    numbers = lengths .* scales;
  endif
  if (all (numbers > 0 & numbers < Inf))
    how = struct ("lengths", ceil (numbers), "scales", scales, "kernel", {kernel},
                  "smooths", smooths & scales < 1);
  endif
endfunction

## Where the new pixels lie among the old ones.
function points = centres (how, dim)
  points = 0.5 + 1 / how.scales(dim) / 2 + (0:how.lengths(dim) - 1) / how.scales(dim);
endfunction

## Along the rows first.  Integers of up to 16 bits are worked on in single precision.
function image = resampled (image, how)
  type = underlyingType (image);
  in_single = any (strcmp (type, {"uint8", "int8", "uint16", "int16"}));
  between = merge (in_single || strcmp (type, "single"), "single", "double");
  for dim = [2, 1](how.scales([2, 1]) != 1)
    kernel = how.kernel;
    factor = merge (how.smooths(dim), how.scales(dim), 1);
    if (iscell (kernel))
      taps = 2 * ceil (kernel{2} / factor / 2);
      kernel = weights_of (kernel{1}, typed_centres (how, dim, in_single), taps, factor);
    elseif (factor < 1 || kernel(1) != "n")
      taps = 2 * ceil ([1, 2, 4](kernel(1) == "nlc") / factor / 2);
    else
      picked = {":", ":", ":"};
      picked{dim} = round (typed_centres (how, dim, in_single));
      image = image(picked{:});
      continue;
    endif
    is_last = dim == 1 || how.scales(1) == 1;
    image = __cpgpu__ ("resize_along", image, dim, how.lengths(dim), taps, how.scales(dim), factor,
                       in_single, merge (is_last, type, between), kernel);
  endfor
  image = feval (type, image);
endfunction

## As a vector along DIM, which is how the user's kernel gets them.
function points = typed_centres (how, dim, in_single)
  points = centres (how, dim);
  if (dim == 1)
    points = points.';
  endif
  if (in_single)
    points = single (points);
  endif
endfunction

function weights = weights_of (kernel, points, taps, factor)
  parts = points - floor (points);
  weights = zeros (numel (points), taps);
  for tap = 1:taps
    weights(:,tap) = factor * kernel (factor * (tap - taps / 2 - parts));
  endfor
endfunction

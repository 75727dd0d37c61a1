## J = imfilter (I, F)
## J = imfilter (I, F, OPTION, ...)
##
## Filter each channel of a gpuarray with the matrix F, as the image package does.
## The result has the class of I.  The options are the padding (a scalar,
## "replicate", "symmetric" or "circular"), "same" or "full", and "corr" or "conv".
##
## Example:
##   imfilter (gpuarray (uint8 (magic (5))), ones (3) / 9, "replicate")

function y = imfilter (x, varargin)
  edge = [];
  if (nargin >= 2 && __cpgpu_filters__.is_image (x) && ndims (x) <= 3 && any (size (x, 3) == [1 3])
      && isnumeric (varargin{1}) && ismatrix (varargin{1}) && ! isempty (varargin{1})
      && ! issparse (varargin{1}))
    type = classUnderlying (x);
    [edge, fill, is_full, convolves] = read_options (varargin(2:end), type);
  endif
  if (isempty (edge))
    y = __cpgpu_fallback__ ("imfilter", x, varargin{:});
    return;
  endif

  f = varargin{1};
  working = merge (strcmp (type, "single") || strcmp (classUnderlying (f), "single"), "single", "double");
  window = size (f, 1:ndims (x));
  near = {"imfilter", x, window, floor((window - 1) / 2), size(x)};
  ## Long kernels go sooner by the transforms of conv2.
  if (is_full || iscomplex (f) || numel (f) > 1024)
    padded = __cpgpu__ ("neighbourhood_filter", near{:}, ":", ":", edge, fill, "pad");
    if (! convolves)
      f = f(end:-1:1,end:-1:1);
    endif
    for k = size (x, 3):-1:1
      channels{k} = conv2 (padded(:,:,k), f, merge (is_full, "same", "valid"));
    endfor
    y = cat (3, channels{:});
  else
    f = double (feval (working, gather (f)(:)));
    if (convolves)
      f = f(end:-1:1);
    endif
    ## The host adds the terms in this order, and skips zeros.
    taps = find (f != 0)(end:-1:1);
    y = __cpgpu__ ("neighbourhood_filter", near{:}, taps, f(taps), edge, fill, "sum", working,
                   merge (islogical (x), working, type));
  endif
  y = feval (type, y);
endfunction

## EDGE is empty unless they are valid.
function [edge, fill, is_full, convolves] = read_options (options, type)
  edge = fill = 0;
  is_full = convolves = false;
  for option = options
    given = option{1};
    if (! ischar (given) || any (strcmpi (given, {"symmetric", "replicate", "circular"})))
      [edge, fill] = __cpgpu_filters__.edge_of (given, type);
    elseif (any (strcmpi (given, {"same", "full"})))
      is_full = strcmpi (given, "full");
    elseif (any (strcmpi (given, {"corr", "conv"})))
      convolves = strcmpi (given, "conv");
    else
      edge = [];
    endif
    if (isempty (edge))
      return;
    endif
  endfor
endfunction

## Y = __cpgpu_filters__.morphology (NAME, IMAGE, SE, SHAPE)
##
## imerode and imdilate.

function y = morphology (name, varargin)
  dilates = strcmp (name, "imdilate");
  [y, is_served] = served (name, dilates, varargin{:});
  if (! is_served)
    y = __cpgpu_fallback__ (name, varargin{:});
  endif
endfunction

function [x, is_served] = served (name, dilates, x = {}, se = {}, shape = "same", varargin)
  ## How many times over the image is padded with the element's reach.
  pads = find (strcmp (shape, {"valid", "same", "full"})) - 1;
  is_served = (nargin >= 4 && nargin <= 5 && ischar (shape) && isscalar (pads)
               && (isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x));
  if (! is_served)
    return;
  elseif (! isa (se, "strel"))
    se = gather (se);
    is_served = (isnumeric (se) || islogical (se)) && isreal (se) && all (se(:) == 0 | se(:) == 1);
    if (is_served)
      [x, is_served] = one_step (name, dilates, x, full (logical (se)), 0, pads);
    endif
    return;
  endif

  ## The package erodes by the sequence that an element stands for, and dilates by the whole.
  parts = {se};
  if (! dilates && (numel (se) > 1 || ! all (getnhood (se)(:))))
    sequence = getsequence (se);
    if (numel (sequence) > 1)
      parts = arrayfun (@(k) subsref (sequence, substruct ("()", {k})), 1:numel (sequence),
                        "UniformOutput", false);
    endif
  endif
  for k = 1:numel (parts)
    [x, is_served] = one_step (name, dilates, x, gather (getnhood (parts{k})),
                               gather (getheight (parts{k})), pads);
    if (! is_served)
      return;
    endif
  endfor
endfunction

function [x, is_served] = one_step (name, dilates, x, chosen, heights, pads)
  if (isempty (x))
    [x, is_served] = deal (gpuarray (x), true);
    return;
  elseif (size_equal (chosen, []) && pads == 1)
    chosen = false;
  endif
  window = size (chosen, 1:ndims (x));
  result = size (x) + (pads - 1) * (window - 1);
  is_flat = ! any (heights(:));
  is_served = (ndims (chosen) <= ndims (x) && ! isempty (chosen) && all (result >= 0)
               && (is_flat || (! islogical (x) && isreal (heights) && all (abs (heights(:)) < 2^31 - 1))));
  if (! is_served)
    return;
  endif
  before = pads * floor ((window - ! dilates) / 2);
  if (dilates)
    chosen = chosen(end:-1:1);
    heights = heights(end:-1:1);
  endif
  taps = find (chosen);
  ## One tap only shifts the image, whatever its height.
  shifts = isscalar (taps);
  if (is_flat || shifts)
    heights = ":";
  else
    heights = merge (dilates, 1, -1) * double (feval (classUnderlying (x), double (heights(taps))));
  endif
  fill = merge (dilates, merge (islogical (x), 0, -Inf), Inf);
  x = __cpgpu__ ("neighbourhood_filter", name, x, window, before, result, taps, heights, 0, fill,
                 "extremum", dilates, shifts);
endfunction

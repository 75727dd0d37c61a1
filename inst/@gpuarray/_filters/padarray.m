## B = padarray (A, PADSIZE)
## B = padarray (A, PADSIZE, PADDING, DIRECTION)
##
## Pad a gpuarray, as the image package does.  PADDING is a scalar, "zeros",
## "replicate", "circular", "symmetric" or "reflect".  DIRECTION is "both", "pre" or
## "post".  Either may be left out.
##
## Example:
##   padarray (gpuarray ([1 2; 3 4]), [1 2], "symmetric")

function b = padarray (a, varargin)
  [edge, fill, pads, sides] = read_options (a, varargin{:});
  if (isempty (edge))
    b = __cpgpu_fallback__ ("padarray", a, varargin{:});
    return;
  endif
  shape = size (a, 1:numel (pads)) + sum (sides) * pads;
  if (isempty (a))
    b = repmat (gpuarray (feval (classUnderlying (a), fill)), shape);
  else
    b = __cpgpu__ ("neighbourhood_filter", "padarray", a, ones (size (pads)), sides(1) * pads, shape,
                   ":", ":", edge, fill, "pad");
  endif
endfunction

## EDGE is empty unless they are valid.
function [edge, fill, pads, sides] = read_options (a, pads = [], varargin)
  [edge, fill, sides] = deal ([], 0, [1 1]);
  pads = gather (pads);
  if (! ((isnumeric (a) || islogical (a)) && ! issparse (a) && nargin <= 4 && isnumeric (pads)
         && isreal (pads) && isvector (pads) && any (numel (pads) == 1:32)
         && all (pads >= 0 & pads < 2^40 & pads == fix (pads))))
    return;
  endif
  pads = [double(pads(:)'), zeros(1, ndims (a) - numel (pads))];
  pattern = 0;
  for option = varargin
    if (ischar (option{1}) && any (strcmpi (option{1}, {"pre", "post", "both"})))
      sides = ! strcmpi (option{1}, {"post", "pre"});
      continue;
    endif
    [own, value] = __cpgpu__ ("padding_of", option{1}, a);
    if (isempty (own))
      return;
    elseif (own == 0)
      fill = value;
    else
      pattern = own;
    endif
  endfor
  ## Nothing can be repeated of an empty array, or reflected about a single element.
  is_alone = pattern == 4 && any (pads & size (a, 1:numel (pads)) == 1);
  if (pattern == 0 || ! (isempty (a) || is_alone))
    edge = pattern;
  endif
endfunction

## Y = medfilt1 (X, N)
## Y = medfilt1 (X, N, [], DIM, NANFLAG, PADDING)
##
## The medians of N elements of a gpuarray, by default 3, as the signal package
## gives them.  NANFLAG is "includenan" or "omitnan", and PADDING is "zeropad" or
## "truncate".  Either may be left out.  The result is double.
##
## Example:
##   medfilt1 (gpuarray ([1 9 2 3 8]), 3, "truncate")

function y = medfilt1 (x, varargin)
  [width, dim, truncates, omits] = read_options (x, varargin);
  if (isempty (width) || ! ((isnumeric (x) || islogical (x)) && isreal (x)) || issparse (x))
    y = __cpgpu_fallback__ ("medfilt1", x, varargin{:});
    return;
  elseif (isempty (x))
    y = gpuarray (x);
    return;
  endif
  y = double (gpuarray (x));
  if (! truncates)
    shape = size (y, 1:max (ndims (y), dim));
    window = ones (size (shape));
    window(dim) = width;
    y = __cpgpu__ ("neighbourhood_filter", "medfilt1", y, window, floor (window / 2), shape, ":",
                   ":", 0, 0, "pad");
  endif
  y = __cpgpu__ ("moving_median", y, width, dim, truncates, omits);
endfunction

## WIDTH is empty unless they are valid.
function [width, dim, truncates, omits] = read_options (x, given)
  width = 3;
  dim = [find(size (x) != 1, 1), 1](1);
  truncates = omits = false;
  count = numel (given);
  while (count > 0 && ischar (given{count}))
    count--;
  endwhile
  flags = given(count+1:end);
  truncates = any (strcmpi (flags, "truncate"));
  omits = any (strcmpi (flags, "omitnan"));
  paddings = truncates + any (strcmpi (flags, "zeropad"));
  conditions = omits + any (strcmpi (flags, "includenan"));
  is_number = @(x) isnumeric (x) && isscalar (x) && isreal (x) && x >= 1 && x < 2^26;
  if (count > 3 || paddings > 1 || conditions > 1 || paddings + conditions != numel (flags)
      || (count >= 1 && ! is_number (given{1})) || (count >= 2 && ! isnumeric (given{2}))
      || (count == 3 && ! (is_number (given{3}) && given{3} <= 32)))
    width = [];
    return;
  endif
  if (count >= 1)
    width = fix (double (gather (given{1})));
  endif
  if (count == 3)
    dim = fix (double (gather (given{3})));
  endif
endfunction

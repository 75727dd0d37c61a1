## B = medfilt2 (A)
## B = medfilt2 (A, [M, N], PADDING)
## B = medfilt2 (A, DOMAIN, PADDING)
##
## The median of each neighbourhood of a gpuarray, by default 3 by 3, as the image
## package gives it.  DOMAIN is logical.  PADDING is as for padarray, and by default
## zeros.  An array with NaN is filtered on the host.
##
## Example:
##   medfilt2 (gpuarray (magic (5)), [3 3], "symmetric")

function b = medfilt2 (a, varargin)
  domain = true (3);
  padding = 0;
  is_valid = nargin <= 3;
  for option = varargin
    given = gather (option{1});
    if (ischar (given) || isscalar (given))
      padding = given;
    elseif (islogical (given))
      domain = given;
    elseif (isnumeric (given) && isreal (given) && numel (given) == 2 && isvector (given)
            && all (given(:)' == fix (given(:)') & given(:)' <= size (a, 1:2)))
      domain = true (given);
    else
      is_valid = false;
    endif
  endfor
  middles = {};
  if (is_valid)
    middle = (nnz (domain) + 1) / 2;
    middles = __cpgpu_filters__.ordered ("medfilt2", a, floor (middle):ceil (middle), domain, padding);
  endif
  if (isempty (middles))
    b = __cpgpu_fallback__ ("medfilt2", a, varargin{:});
  elseif (isscalar (middles))
    b = middles{1};
  else
    b = middles{1} ./ 2 + middles{2} ./ 2;
  endif
endfunction

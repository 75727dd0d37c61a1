## B = __cpgpu_filters__.order_filter (NAME, MOST_DIMENSIONS, A, NTH, DOMAIN, ...)
##
## ordfilt2 and ordfiltn.

function b = order_filter (name, most_dimensions, varargin)
  results = {};
  is_valid = (numel (varargin) >= 3 && ndims (varargin{1}) <= most_dimensions
              && isscalar (varargin{2}) && __cpgpu_filters__.is_image (varargin{2}));
  padding = heights = 0;
  for option = varargin(4:end)
    if (ischar (option{1}) || isscalar (option{1}))
      padding = option{1};
    else
      heights = gather (option{1});
      is_valid &= isnumeric (heights) && size_equal (heights, varargin{3});
    endif
  endfor
  if (is_valid)
    results = __cpgpu_filters__.ordered (name, varargin{1}, double (gather (varargin{2})),
                                         varargin{3}, padding, heights);
  endif
  if (isempty (results))
    b = __cpgpu_fallback__ (name, varargin{:});
  else
    b = results{1};
  endif
endfunction

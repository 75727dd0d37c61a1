## Y = repelem (X, R)
## Y = repelem (X, R1, R2, ...)
##
## Repeat the elements of a gpuarray.  Each count is a scalar, or a vector with
## one count for each place along its dimension.
##
## Example:
##   repelem (gpuarray ([1 2 3]), [2 0 1])

function y = repelem (x, varargin)
  counts = varargin;
  scalars = cellfun ("numel", counts) == 1;
  counts(scalars) = cellfun (@gather, counts(scalars), "UniformOutput", false);
  if (! any (cellfun (@(v) isa (v, "gpuarray"), [{x}, counts])))
    y = repelem (x, counts{:});
    return;
  elseif (! (isnumeric (x) || islogical (x)))
    counts = cellfun (@gather, counts, "UniformOutput", false);
    y = repelem (x, counts{:});
    return;
  endif

  if (nargin == 2 && isvector (x))
    counts = merge (isrow (x), [{1}, counts], [counts, {1}]);
  endif
  valid = numel (counts) >= 2;
  for dim = 1:numel (counts)
    valid = valid && is_count (counts{dim}, size (x, dim));
  endfor
  if (! valid)
    y = __cpgpu_fallback__ ("repelem", x, varargin{:});
    return;
  endif

  y = gpuarray (x);
  times = ones (1, numel (counts));
  for dim = 1:numel (counts)
    if (isscalar (counts{dim}))
      times(dim) = counts{dim};
    else
      subscripts = repmat ({":"}, 1, ndims (y));
      subscripts{dim} = sources (counts{dim});
      y = y(subscripts{:});
    endif
  endfor
  y = __cpgpu__ ("repeat", y, times);
  ## Octave folds the dimensions that have no count into one.
  if (ndims (y) > numel (counts) + 1)
    y = reshape (y, [size(y)(1:numel (counts)), prod(size (y)(numel (counts) + 1:end))]);
  endif
endfunction

function yes = is_count (count, len)
  yes = ((isnumeric (count) || islogical (count)) && isreal (count) && isvector (count)
         && ! isempty (count) && any (numel (count) == [1, len])
         && gather (all (count >= 0 & count == fix (count) & isfinite (count))));
endfunction

## For each place of the result, the place that it is a copy of.
function places = sources (counts)
  ends = cumsum (double (gpuarray (counts(:))));
  places = lookup (ends, gpuarray (0:gather (ends(end)) - 1)) + 1;
endfunction

## L = del2 (M, SPACING, ...)
##
## The discrete Laplacian of a gpuarray, with the arguments of Octave's del2.
##
## Example:
##   del2 (gpuarray (magic (4)), 0.5)

function laplacian = del2 (m, varargin)
  spacings = num2cell (ones (1, ndims (m)));
  if (nargin == 2 && isscalar (varargin{1}))
    spacings(:) = varargin;
  else
    spacings(1:numel (varargin)) = varargin;
    spacings([1, 2]) = spacings([2, 1]);
  endif
  m = on_device (m);
  if (! isgpuarray (m) || numel (spacings) > ndims (m)
      || ! all (cellfun (@suits, spacings, num2cell (size (m)))))
    laplacian = __cpgpu_fallback__ ("del2", m, varargin{:});
    return;
  endif

  laplacian = zeros (size (m), "gpuArray");
  for dim = find (size (m) >= 3)
    laplacian += half_curvature (m, dim, spacings{dim});
  endfor
  laplacian /= ndims (m);
endfunction

function yes = suits (spacing, n)
  yes = (isnumeric (spacing) && ! issparse (spacing) && isvector (spacing)
         && any (numel (spacing) == [1, n]));
endfunction

function curvature = half_curvature (m, dim, spacing)
  n = size (m, dim);
  if (isscalar (spacing))
    step = @(places) spacing;
  else
    steps = diff (spacing(:));
    step = @(places) reshape (steps(places), [ones(1, dim - 1), numel(places), 1]);
  endif
  at = @(places) slice_along (m, dim, places);
  inside = @(k) double (((at (k - 1) - at (k)) ./ step (k - 1) + (at (k + 1) - at (k)) ./ step (k))
                        ./ (step (k - 1) + step (k)));
  if (n == 3)
    first = last = inside (2);
  else
    first = extended (inside (2), inside (3), step (1), step (2));
    last = extended (inside (n - 1), inside (n - 2), step (n - 1), step (n - 2));
  endif
  curvature = cat (dim, first, inside (2:n-1), last);
endfunction

## The line through FAR and NEAR, which are GAP apart, at REACH beyond NEAR.
function edge = extended (near, far, reach, gap)
  edge = double ((reach + gap) / gap * near - reach / gap * far);
endfunction

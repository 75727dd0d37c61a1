## Y = imfill (BW, "holes")
## Y = imfill (BW, CONN, "holes")
## Y = imfill (BW, LOCATIONS, CONN)
## Y = imfill (I, CONN)
##
## Fill the holes of a gpuarray, or flood its background from LOCATIONS, as the image
## package does.  LOCATIONS is a column of indices, or has a row of subscripts for
## each.  CONN may be left out, and then has the neighbours that share a face.
##
## Example:
##   imfill (gpuarray (logical ([1 1 1; 1 0 1; 1 1 1])), "holes")

function y = imfill (x, varargin)
  chosen = [];
  if (nargin <= 3 && __cpgpu_filters__.is_image (x) && ndims (x) <= 12)
    [chosen, conn, seeds] = read_options (x, varargin);
  endif
  if (isempty (chosen))
    y = __cpgpu_fallback__ ("imfill", x, varargin{:});
    return;
  endif
  mask = complement (gpuarray (x));
  if (ischar (seeds))
    y = complement (__cpgpu_filters__.reconstructed ("imfill", borders (mask, conn), mask, chosen));
  else
    marker = false (size (x), "like", mask);
    marker(seeds) = true;
    y = x | __cpgpu_filters__.reconstructed ("imfill", marker, mask, chosen);
  endif
endfunction

## CHOSEN is empty unless they are valid.  SEEDS is a column of indices, or "holes".
function [chosen, conn, seeds] = read_options (x, given)
  [chosen, conn, seeds] = deal ([], [], "holes");
  if (! isempty (given) && ischar (given{end}))
    word = given{end};
    given(end) = [];
    if (! (isrow (word) && ! isempty (word) && strncmpi (word, "holes", numel (word))))
      return;
    endif
  elseif (islogical (x) && ! isempty (given))
    seeds = indices_of (gather (given{1}), size (x));
    given(1) = [];
    if (isempty (seeds))
      return;
    endif
  elseif (islogical (x) || numel (given) == 2)
    return;
  endif
  if (isempty (given))
    chosen = conn = __cpgpu_filters__.connectivity (ndims (x), 1);
  elseif (ndims (given{1}) <= ndims (x) || ! ischar (seeds))
    conn = gather (given{1});
    chosen = __cpgpu_filters__.connectivity (conn);
  endif
endfunction

## Empty unless all are inside the image.
function indices = indices_of (locations, shape)
  indices = [];
  if (isnumeric (locations) && ismatrix (locations) && ! isempty (locations) && isindex (locations))
    locations = double (locations);
    if (iscolumn (locations) && all (locations <= prod (shape)))
      indices = locations;
    elseif (columns (locations) == numel (shape) && all ((locations <= shape)(:)))
      indices = 1 + (locations - 1) * cumprod ([1, shape(1:end-1)])';
    endif
  endif
endfunction

function x = complement (x)
  if (islogical (x))
    x = ! x;
  elseif (isfloat (x))
    x = 1 - x;
  else
    type = classUnderlying (x);
    x = (intmin (type) + intmax (type)) - x;
  endif
endfunction

## MASK on the borders that CONN crosses, and the least value elsewhere.  To the package a CONN that
## is one number crosses those of the first two dimensions.
function marker = borders (mask, conn)
  inside = cell (1, ndims (mask));
  inside(:) = {":"};
  for dim = 1:ndims (conn)
    if (any (slice_along (conn, dim, 1)(:)))
      inside{dim} = 2:size (mask, dim) - 1;
    endif
  endfor
  marker = mask;
  marker(inside{:}) = feval (classUnderlying (mask), merge (islogical (mask), 0, -Inf));
endfunction

## C = kron (A, B, ...)
##
## The Kronecker product of matrices, of which one or more are gpuarrays.
##
## Example:
##   kron (gpuarray ([1 2]), [1; 10])

function c = kron (varargin)
  if (nargin < 2 || ! all (cellfun (@(x) isnumeric (x) || islogical (x), varargin)))
    c = __cpgpu_fallback__ ("kron", varargin{:});
    return;
  endif

  c = varargin{1};
  for k = 2:nargin
    c = product (c, varargin{k});
  endfor
endfunction

function c = product (a, b)
  if (issparse (a) || issparse (b))
    c = kron (gpuarray (a), gpuarray (b));
    return;
  endif
  form = typeinfo (a);
  is_diagonal = any (strfind (form, "diagonal"));
  if (is_diagonal && any (strfind (typeinfo (b), "diagonal")) && issquare (a) && issquare (b))
    c = diag (product (diag (a), diag (b)));
    return;
  elseif (strcmp (form, "permutation matrix") && strcmp (form, typeinfo (b)))
    places = gpuarray (rows (b) * (a * (0:rows (a) - 1)')') + b * (1:rows (b))';
    c = eye (numel (places), "gpuArray")(places(:),:);
    return;
  endif
  if (ndims (a) > 2 || ndims (b) > 2)
    [a, b] = deal (a(:,:), b(:,:));
  endif
  precision = merge (isa (a, "single") || isa (b, "single"), @single, @double);
  outer = reshape (precision (gpuarray (a)), 1, rows (a), 1, columns (a));
  inner = reshape (precision (gpuarray (b)), rows (b), 1, columns (b));
  c = outer .* inner;
  ## The zeros of a diagonal matrix stay zero against Inf and NaN.
  if (is_diagonal)
    on_diagonal = reshape (eye (size (a), "logical", "gpuArray"), size (outer));
    c = merge (repmat (on_diagonal, size (inner)), c, precision (0));
  endif
  c = reshape (c, size (a) .* size (b));
endfunction

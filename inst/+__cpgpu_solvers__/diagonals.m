## spdiags, in all its forms.

function [B, d] = diagonals (varargin)
  is_array = @(x) (isnumeric (x) || islogical (x)) && ismatrix (x);
  is_whole = @(x) isa (x, "double") && isreal (x) && ! issparse (x) && all (x(:) == fix (x(:)));
  args = varargin;
  if (nargin == 4)
    [args{2:4}] = gather (args{2:4});
  elseif (nargin > 1)
    args{2} = gather (args{2});
  endif
  if (nargin > 4 || ! all (cellfun (is_array, args)) || isinteger (args{1})
      || (nargin < 4 && isvector (args{merge(nargin == 3, 3, 1)}))
      || (nargin > 1 && ! (is_whole (args{2}) && min (size (args{2})) <= 1))
      || (nargin > 2 && columns (args{1}) > numel (args{2}))
      || (nargin == 4 && ! all (cellfun (@(x) isscalar (x) && is_whole (x) && x >= 0, args(3:4)))))
    [varargout{1:max (nargout, 1)}] = __cpgpu_fallback__ ("spdiags", varargin{:});
    [B, d] = deal (varargout{[1 end]});
    return;
  endif

  A = gpuarray (args{1});
  if (nargin == 1)
    [i, j] = find (A);
    d = unique (j - i);
    B = extracted (A, d);
    return;
  endif
  d = varargin{2};
  if (nargin == 2)
    B = extracted (A, args{2});
  elseif (nargin == 3)
    old = gpuarray (args{3});
    [m, n] = size (old);
    B = old - assembled (extracted (old, args{2}), args{2}, m, n) + assembled (A, args{2}, m, n);
  else
    B = assembled (A, args{2:4});
  endif
endfunction

## Row K of B is in column K of a tall matrix, and in row K of a wide one.
function B = extracted (A, d)
  [m, n] = size (A);
  along = gpuarray (1:min (m, n))';
  d = gpuarray (d(:)');
  if (m >= n)
    [i, j] = deal (along - d, along + 0 * d);
  else
    [i, j] = deal (along + 0 * d, along + d);
  endif
  inside = i >= 1 & i <= m & j >= 1 & j <= n;
  B = zeros (size (inside), "gpuArray");
  if (! isempty (B))
    elements = double (full (A(merge (inside, i + m * (j - 1), 1))));
    B = merge (inside, reshape (elements, size (B)), 0);
  endif
endfunction

function S = assembled (B, d, m, n)
  if (__cpgpu_tape__ ("traced", B))
    ## Its zeros have gradients too.
    [along, which, values] = __cpgpu__ ("stored", sparse (B));
  else
    [along, which, values] = find (B);
  endif
  d = gpuarray (d(:))(which(:));
  if (m >= n)
    [i, j] = deal (along(:) - d, along(:));
  else
    [i, j] = deal (along(:), along(:) + d);
  endif
  kept = find (i >= 1 & i <= m & j >= 1 & j <= n);
  S = sparse (i(kept), j(kept), values(kept), m, n);
endfunction

## blkdiag, for full and sparse gpuarrays.

function m = block_diagonal (varargin)
  is_sparse = any (cellfun ("issparse", varargin));
  takes = @(x) isnumeric (x) && ismatrix (x) && (! is_sparse || isa (x, "double"));
  if (! all (cellfun (takes, varargin)))
    m = __cpgpu_fallback__ ("blkdiag", varargin{:});
    return;
  endif

  above = cumsum ([0, cellfun("size", varargin, 1)]);
  left = cumsum ([0, cellfun("size", varargin, 2)]);
  if (is_sparse)
    [i, j, values] = deal (cell (nargin, 1));
    for k = 1:nargin
      if (__cpgpu_tape__ ("traced", varargin{k}))
        [i{k}, j{k}, values{k}] = __cpgpu__ ("stored", sparse (varargin{k}));
      else
        [i{k}, j{k}, values{k}] = find (varargin{k});
      endif
      [i{k}, j{k}, values{k}] = deal (i{k}(:) + above(k), j{k}(:) + left(k), values{k}(:));
    endfor
    m = sparse (vertcat (i{:}), vertcat (j{:}), gpuarray (vertcat (values{:})), above(end),
                left(end));
    return;
  endif
  m = zeros (above(end), left(end), "gpuArray");
  for k = find (! cellfun ("isempty", varargin))
    m(above(k) + 1:above(k + 1), left(k) + 1:left(k + 1)) = varargin{k};
  endfor
endfunction

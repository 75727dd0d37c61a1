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
    [i, j, values] = cellfun (@find, varargin, "UniformOutput", false);
    listed = @(parts, offsets) gpuarray (vertcat (cellfun (@(x, offset) x(:) + offset, parts, offsets,
                                                           "UniformOutput", false){:}));
    m = sparse (listed (i, num2cell (above(1:end-1))), listed (j, num2cell (left(1:end-1))),
                listed (values, num2cell (zeros (1, nargin))), above(end), left(end));
    return;
  endif
  m = zeros (above(end), left(end), "gpuArray");
  for k = find (! cellfun ("isempty", varargin))
    m(above(k) + 1:above(k + 1), left(k) + 1:left(k + 1)) = varargin{k};
  endfor
endfunction

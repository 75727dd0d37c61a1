## [N, IDX] = histc (X, EDGES, DIM)
##
## Count the elements of a gpuarray between successive EDGES, as Octave's histc
## does.  IDX is the bin of each element, or 0.
##
## Example:
##   histc (gpuarray ([1 2 2 5 9]), 0:2:8)

function [n, idx] = histc (varargin)
  [n, done] = __cpgpu__ ("plain_histc", varargin{:});
  if (done)
    if (nargout > 1)
      idx = bin_of_each (gpuarray (varargin{1}), varargin{2}(:));
    endif
    return;
  endif
  [x, edges, dim, valid] = read_arguments (varargin{:});
  if (! valid)
    [n, idx] = __cpgpu_fallback__ ("histc", varargin{:});
    return;
  elseif (isempty (edges))
    [n, idx] = histc ([], []);
    [n, idx] = deal (gpuarray (n), gpuarray (idx));
    return;
  endif
  if (! issorted (edges))
    warning ("histc: edge values not sorted on input");
    edges = sort (edges);
  endif

  if (isempty (x))
    shape = size (x);
    idx = zeros (shape, "gpuarray");
    shape(dim) = numel (edges);
    n = zeros (shape, "gpuarray");
  elseif (numel (edges) <= 3)
    [n, idx] = by_comparing (x, edges, dim);
  else
    idx = bin_of_each (x, edges);
    n = count_bins (idx, numel (edges), dim);
  endif
endfunction

function [x, edges, dim, valid] = read_arguments (x = [], edges = {}, dim = [], varargin)
  valid = (nargin <= 3 && isreal (x) && isreal (edges) && ! ischar (x) && ! ischar (edges)
           && ! issparse (x) && ! issparse (edges));
  if (nargin < 3)
    dim = [find(size (x) > 1, 1), 1](1);
  endif
  dim = gather (dim);
  valid = valid && isnumeric (dim) && isscalar (dim) && any (dim == 1:ndims (x));
  if (valid)
    x = gpuarray (x);
    edges = edges(:);
    dim = double (dim);
  endif
endfunction

function idx = bin_of_each (x, edges)
  idx = lookup (edges, x) .* (x <= edges(end));
endfunction

function [n, idx] = by_comparing (x, edges, dim)
  inside = x == edges(end);
  idx = numel (edges) * inside;
  counts = {sum(inside, dim)};
  for k = numel (edges) - 1:-1:1
    inside = x >= edges(k) & x < edges(k+1);
    idx += k * inside;
    counts = [{sum(inside, dim)}, counts];
  endfor
  n = cat (dim, counts{:});
endfunction

function n = count_bins (idx, bins, dim)
  shape = size (idx);
  inner = prod (shape(1:dim-1));
  outer = prod (shape(dim+1:end));
  cells = idx;
  if (! isvector (idx))
    cells = (gpuarray (1:inner)(:) + inner * (reshape (idx, inner, shape(dim), outer) - 1)
             + reshape (gpuarray (0:outer-1) * inner * bins, 1, 1, outer));
  endif
  shape(dim) = bins;
  ## The first group collects what is in no bin.
  groups = (idx(:) > 0) .* cells(:) + 1;
  cells = [];  # or it would be stored
  n = reshape (__cpgpu__ ("count_groups", groups, prod (shape) + 1)(2:end), shape);
endfunction

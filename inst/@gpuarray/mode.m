## [M, F, C] = mode (X)
## [M, F, C] = mode (X, DIM)
##
## The most frequent value of a gpuarray, its frequency, and a cell of all the
## values that are as frequent.  DIM is a dimension, a vector of them, or "all".
##
## Example:
##   [m, f] = mode (gpuarray ([1 2; 2 3]), "all")

function [m, f, c] = mode (x, varargin)
  if (! isgpuarray (x) || isempty (x))
    ## No element is on the device, and the host knows the shapes.
    options = cellfun (@gather, varargin, "UniformOutput", false);
    [m, f, c] = mode (gather (x), options{:});
    if (isgpuarray (x))
      m = gpuarray (m);
      f = gpuarray (f);
      c = cellfun (@gpuarray, c, "UniformOutput", false);
    endif
    return;
  endif

  [m, f] = __cpgpu__ ("mode", x, varargin{:});
  if (nargout == 3)
    [sorted, lengths] = __cpgpu__ ("sorted_runs", x, varargin{:});
    tied = permute (lengths == max (lengths, [], 2), [2 1 3]);
    values = permute (sorted, [2 1 3])(:)(tied(:));
    ends = cumsum ([0; gather(sum (tied, 1))(:)]);
    c = cell (size (m));
    for k = 1:numel (c)
      c{k} = values(ends(k)+1:ends(k+1));
    endfor
  endif
endfunction

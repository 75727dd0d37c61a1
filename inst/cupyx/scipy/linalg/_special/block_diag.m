## D = cupyx.scipy.linalg.block_diag (A, B, ...)
##
## The matrix that has these along its diagonal.  A vector counts as a row.
##
## Example:
##   cupyx.scipy.linalg.block_diag ([1 2; 3 4], [5 6 7])

function D = block_diag (varargin)
  name = "cupyx.scipy.linalg.block_diag";
  if (nargin == 0)
    varargin = {zeros(1, 0)};
  endif
  blocks = cellfun (@(x) cp.atleast_2d (as_operand (x)), varargin,
                    "UniformOutput", false);
  stacks = cellfun (@(x) x.shape(1:end-2), blocks, "UniformOutput", false);
  sizes = vertcat (cellfun (@(x) x.shape(end-1:end), blocks, "UniformOutput", false){:});
  ends = cumsum (sizes, 1);
  D = cp.zeros ([joint_shape(name, stacks{:}), ends(end,:)], "dtype", cp.result_type (blocks{:}));
  for k = 1:numel (blocks)
    starts = ends(k,:) - sizes(k,:);
    D("...", cp.slice (starts(1), ends(k,1)), cp.slice (starts(2), ends(k,2))) = blocks{k};
  endfor
endfunction

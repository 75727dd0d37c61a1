## [S, ORIGIN] = cupyx.scipy.ndimage.iterate_structure (structure, iterations, origin)
##
## The structure that does in one step what "structure" does in so many
## "iterations". ORIGIN is the origin that goes with it.
##
## Example:
##   cupyx.scipy.ndimage.iterate_structure ([0 1 0; 1 1 1; 0 1 0], 2)

function [S, ORIGIN] = iterate_structure (varargin)
  name = "cupyx.scipy.ndimage.iterate_structure";
  [S, iterations, origin] = read_keywords (name, varargin, "structure", [], "iterations", [],
                                           "origin", []);
  steps = max (whole_numbers (name, '"iterations"', iterations, -Inf, 1) - 1, 0);
  S = structure = cp.asarray (S);
  shape = S.shape;
  if (! is_none (origin))
    count = merge (isscalar (origin), 1, numel (shape));
    ORIGIN = (steps + 1) * whole_numbers (name, '"origin"', origin, -Inf, count) + 0 * shape;
  elseif (nargout > 1)
    error ('%s: a second output needs "origin"', name);
  endif
  if (steps > 0 && ! isempty (shape))
    S = cp.pad (S, steps * floor ([shape; shape - 1]' / 2));
    S = cupyx.scipy.ndimage.binary_dilation (S, structure, steps);
  endif
endfunction

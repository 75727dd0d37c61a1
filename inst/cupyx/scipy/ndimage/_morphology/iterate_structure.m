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
  iterations = max (near_each (name, "iterations", iterations, 1), 1);
  S = cp.asarray (S);
  shape = S.shape;
  if (! is_none (origin))
    ORIGIN = iterations * near_each (name, "origin", origin, numel (shape));
  elseif (nargout > 1)
    error ('%s: a second output needs "origin"', name);
  endif
  if (iterations > 1)
    [S, axes, structure] = near_truths (name, S, [], S);
    steps = iterations - 1;
    S = __cpgpu_ndimage_filter__ (name, S, ones (size (shape)), steps * floor (shape / 2),
                                  shape + steps * (shape - 1), ":", ":", 0, 0, "pad");
    S = near_binary (name, S, axes, structure, 0, true, 0, steps);
  endif
endfunction

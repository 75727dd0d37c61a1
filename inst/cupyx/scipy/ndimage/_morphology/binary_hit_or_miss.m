## Y = cupyx.scipy.ndimage.binary_hit_or_miss (X, structure1, structure2, output, origin1,
##       origin2, axes)
##
## Whether X is true under all of "structure1" and false under all of
## "structure2". By default the first is a cross, and the second is the rest of
## the first's window.
##
## Example:
##   cupyx.scipy.ndimage.binary_hit_or_miss (magic (6) > 18, [1 0; 0 1])

function Y = binary_hit_or_miss (X, varargin)
  name = "cupyx.scipy.ndimage.binary_hit_or_miss";
  [hits, misses, ~, origin1, origin2, axes] = ...
    read_keywords (name, varargin, "structure1", [], "structure2", [], "output", "", "origin1", 0,
                   "origin2", [], "axes", []);
  [X, axes, hits] = near_truths (name, X, axes, hits);
  if (is_none (misses))
    misses = struct ("chosen", ! hits.chosen, "shape", hits.shape);
  else
    [~, ~, misses] = near_truths (name, X, axes, misses);
  endif
  if (is_none (origin2))
    origin2 = origin1;
  endif
  Y = (near_binary (name, X, axes, hits, origin1, false, 0)
       & near_binary (name, ! X, axes, misses, origin2, false, 1));
endfunction

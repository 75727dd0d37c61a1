## [X, EDGES] = __cpgpu_bins__.comparable (X, EDGES)
##
## The gpuarray X and the host's EDGES in one class, in which they compare as
## they did.  As in a comparison, doubles are rounded if they meet singles.

function [x, edges] = comparable (x, edges)
  if (isaUnderlying (x, class (edges)))
    return;
  endif
  in_single = isfloat (x) && isfloat (edges);
  type = merge (in_single, "single", "double");
  x = cast (x, type);
  edges = cast (edges, type);
endfunction

## EDGES = __cpgpu_bins__.checked_edges (CALLER, EDGES)
##
## The user's EDGES as a host row.

function edges = checked_edges (caller, edges)
  edges = gather (edges);
  if (! ((isnumeric (edges) || islogical (edges)) && isreal (edges) && isvector (edges)
         && numel (edges) >= 2 && all (edges(1:end-1) <= edges(2:end))))
    error ("%s: the edges must be a real vector of at least two numbers, which do not fall", caller);
  endif
  edges = full (edges(:).');
  if (islogical (edges))
    edges = double (edges);
  endif
endfunction

## K = cp.digitize (X, EDGES, "right", false)
##
## The bin of each element of X, where 0 is before the first of EDGES, which rise
## or fall.  A bin holds its lower edge, or with "right" its upper one.
##
## Example:
##   cp.digitize ([0.5 2 7], [0 1 2 4])

function k = digitize (x, edges, varargin)
  side = merge (read_flags ("digitize", varargin, "right"), "left", "right");
  if (iscomplex (x) || iscomplex (edges))
    error ("cp.digitize: the values and the edges must be real");
  elseif (isgpuarray (edges) || ! isrow (edges))
    edges = with_rank ("digitize", edges, 1, 1);
  endif
  listed = gather (edges);
  falls = ! issorted (listed);
  if (falls && ! issorted (fliplr (listed)))
    error ("cp.digitize: the edges must rise or fall");
  endif
  edges = cp.ravel (edges);
  if (falls)
    k = edges.size - cp.searchsorted (edges("::-1"), x, side);
  else
    k = cp.searchsorted (edges, x, side);
  endif
endfunction

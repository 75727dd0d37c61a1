## Y = near_odd_rank (NAME, X, RANK_OF, SIZE, FOOTPRINT)
##
## The rank filters of scipy.signal: windows of odd lengths, and zeros past the edges.

function y = near_odd_rank (name, x, rank_of, shape, footprint)
  if (islogical (x))
    error ("%s: bool is not supported", name);
  elseif (any (mod (shape, 2) != 1))
    error ("%s: each length of the window must be odd", name);
  endif
  y = near_rank (name, x, rank_of, shape, footprint, "", "constant", 0, 0, []);
endfunction

## BIN = __cpgpu_bins__.bin_of_each (X, EDGES, RIGHT)
##
## The bin of each element of the gpuarray X, or 0 if it is in none.  A bin has
## its left edge, or with RIGHT its right one, and the outer edges are inside.

function bin = bin_of_each (x, edges, right = false)
  [x, edges] = __cpgpu_bins__.comparable (x, edges);
  if (! right)
    bin = lookup (edges(1:end-1), x) .* (x <= edges(end));
    return;
  endif
  ## Seen from the other end, the right edges are left ones.
  if (isinteger (x))
    mirror = @(z) (intmin (class (edges)) + intmax (class (edges))) - z;
  else
    mirror = @uminus;
  endif
  bin = ((numel (edges) - lookup (mirror (edges(end:-1:2)), mirror (x)))
         .* (x >= edges(1) & x <= edges(end)));
endfunction

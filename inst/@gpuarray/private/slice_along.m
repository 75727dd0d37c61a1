## The elements of X at PLACES along dimension DIM.

function part = slice_along (x, dim, places)
  subscripts = {":"}(ones (1, ndims (x)));
  subscripts{dim} = places;
  part = x(subscripts{:});
endfunction

## M = sparse_banded (CALLER, SHAPE, OFFSETS, VALUES, STARTS, STEPS, WIDTH, IS_ARRAY)
##
## The "dia" matrix whose diagonal OFFSETS(K) has VALUES(STARTS(K) + STEPS(K) * J) in each
## column J below WIDTH that it crosses.

function m = sparse_banded (caller, shape, offsets, values, starts, steps, width, is_array)
  [offsets, order] = sort (offsets, "descend");
  if (any (diff (offsets) == 0))
    error ("%s: an offset is repeated", caller);
  endif
  places = iota (0);
  if (values.size > 0 && ! isempty (offsets))
    ## Falling offsets down each column give places that rise, so nothing is sorted.
    down = @(x) cp.reshape (cp.asarray (x, "dtype", "int64"), [numel(x), 1]);
    col = iota (min (shape(2), width));
    row = col - down (offsets);
    inside = row >= 0 & row < shape(1);
    chosen = cp.where (inside, down (starts(order)) + down (steps(order)) .* col, 0);
    values = cp.ravel (cp.where (inside, values(chosen), false), "order", "F");
    places = cp.ravel (row + col .* shape(1), "order", "F");
  endif
  m = sparse_state (__cpgpu__ ("matrix_from_rising", shape(1), shape(2), places,
                               values(cp.slice (places.size))), values.dtype, "dia", is_array);
endfunction

## Spreads each of the cell VECTORS along its dimension in DIMS, on the device.

function arrays = grids (vectors, dims)
  shape = ones (1, max ([dims, 2]));
  shape(dims) = cellfun ("length", vectors);
  arrays = vectors;
  for k = 1:numel (vectors)
    along = 1:numel (shape) == dims(k);
    line = reshape (gpuarray (vectors{k}), merge (along, shape, 1));
    arrays{k} = repmat (line, merge (along, 1, shape));
  endfor
endfunction

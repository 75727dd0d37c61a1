## The coordinates from 1 to each of LENGTHS, as a cell of device rows, with each
## step halved LEVELS times.

function grid = unit_grid (lengths, levels = 0)
  step = 2 ^ -double (levels);
  grid = arrayfun (@(n) gpuarray (1:step:n), lengths, "uniformoutput", false);
endfunction

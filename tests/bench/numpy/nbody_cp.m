function [work, inputs] = nbody_cp (small)
  ## nbody under NumPy's rules.
  n = merge (small, 128, 8192);
  inputs = {spread(n, 1), spread(n, 2), spread(n, 3)};
  work = @fall;
endfunction

function r2 = fall (x, y, z)
  x = cp.ravel (x);  y = cp.ravel (y);  z = cp.ravel (z);
  for step = 1:5
    dx = x - x(":, None");  dy = y - y(":, None");  dz = z - z(":, None");
    d2 = dx .* dx + dy .* dy + dz .* dz + 0.01;
    w = 1 ./ (d2 .* cp.sqrt (d2));
    x = x + 1e-6 * (dx .* w).sum (1);
    y = y + 1e-6 * (dy .* w).sum (1);
    z = z + 1e-6 * (dz .* w).sum (1);
  endfor
  r2 = gpuarray (x .* x + y .* y + z .* z);
endfunction

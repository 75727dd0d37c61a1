function [work, inputs] = heat2d_cp (small)
  ## heat2d under NumPy's rules.
  n = merge (small, 128, 4096);
  inputs = {spread([n n], 1)};
  work = @diffuse;
endfunction

function u = diffuse (u)
  u = cp.asarray (u);
  for step = 1:50
    u("1:-1, 1:-1") = 0.2 * (u("1:-1, 1:-1") + u(":-2, 1:-1") + u("2:, 1:-1") ...
                             + u("1:-1, :-2") + u("1:-1, 2:"));
  endfor
  u = gpuarray (u);
endfunction

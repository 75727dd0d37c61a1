function [work, inputs] = tridiagonal (small)
  ## Implicit steps of diffusion along a rod, by sweeps over single elements.
  n = merge (small, 50, 1000);
  work = @diffuse;
  inputs = {spread(n, 1), 0.5 + spread(n, 2)};
endfunction

function u = diffuse (u, rate)
  n = numel (u);
  upper = 0 * u;
  for step = 1:4
    upper(1) = -rate(1) / (1 + 2 * rate(1));
    u(1) /= 1 + 2 * rate(1);
    for k = 2:n
      pivot = 1 + rate(k) * (2 + upper(k-1));
      upper(k) = -rate(k) / pivot;
      u(k) = (u(k) + rate(k) * u(k-1)) / pivot;
    endfor
    for k = n-1:-1:1
      u(k) -= upper(k) * u(k+1);
    endfor
  endfor
endfunction

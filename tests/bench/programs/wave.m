function [work, inputs] = wave (small)
  ## A wave on a staggered grid: stencils on three arrays, and a source written at one point.
  n = merge (small, 128, 4096);
  work = @propagate;
  inputs = {spread([n n], 1), zeros(n - 1, n), zeros(n, n - 1)};
endfunction

function energy = propagate (p, u, v)
  for step = 1:20
    u = u + 0.4 * (p(2:end,:) - p(1:end-1,:));
    v = v + 0.4 * (p(:,2:end) - p(:,1:end-1));
    p(2:end-1,2:end-1) += 0.4 * (diff (u(:,2:end-1), 1, 1) + diff (v(2:end-1,:), 1, 2));
    p(9,9) = sin (step);
  endfor
  energy = p .^ 2;
endfunction

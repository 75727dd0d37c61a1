function [work, inputs] = relaxation (small)
  ## Red-black sweeps of a damped string, until a test that is made now and then is met.
  n = merge (small, 101, 65537);
  work = @relax;
  inputs = {spread(n, 1)};
endfunction

function u = relax (force)
  u = 0 * force;
  do
    before = u;
    for sweep = 1:50
      u(2:2:end-1) = 0.498 * (u(1:2:end-2) + u(3:2:end)) + force(2:2:end-1);
      u(3:2:end-2) = 0.498 * (u(2:2:end-3) + u(4:2:end-1)) + force(3:2:end-2);
    endfor
  until (max (abs (u - before)) < 0.01)
endfunction

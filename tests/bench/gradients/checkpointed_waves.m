function energy = checkpointed_waves (c, u, segments, steps)
  ## The wave equation with the squared speeds C, in SEGMENTS checkpoints of so many STEPS.
  v = zeros (size (u));
  segment = cpgpu.checkpoint (@advance);
  for k = 1:segments
    [u, v] = segment (u, v, c, steps);
  endfor
  energy = sumsq (u(:));
endfunction

function [u, v] = advance (u, v, c, steps)
  for step = 1:steps
    v(2:end-1,2:end-1) += c(2:end-1,2:end-1) .* (u(1:end-2,2:end-1) + u(3:end,2:end-1) ...
                                                 + u(2:end-1,1:end-2) + u(2:end-1,3:end) ...
                                                 - 4 * u(2:end-1,2:end-1));
    u += v;
  endfor
endfunction

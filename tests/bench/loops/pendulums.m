function [work, inputs] = pendulums (small)
  ## The midpoint rule for many driven pendulums: a function of several outputs, and a struct.
  n = merge (small, 100, 8192);
  work = @swing;
  inputs = {spread(n, 1), spread(n, 2)};
endfunction

function energy = swing (angle, speed)
  model = struct ("dt", 0.01, "damping", 0.2, "drive", 0.3);
  for step = 1:1000
    t = step * model.dt;
    [turn, push] = slopes (model, t, angle, speed);
    [turn, push] = slopes (model, t, angle + model.dt / 2 * turn, speed + model.dt / 2 * push);
    angle += model.dt * turn;
    speed += model.dt * push;
  endfor
  energy = speed .^ 2 / 2 + 1 - cos (angle);
endfunction

function [turn, push] = slopes (model, t, angle, speed)
  turn = speed;
  push = model.drive * cos (t) - model.damping * speed - sin (angle);
endfunction

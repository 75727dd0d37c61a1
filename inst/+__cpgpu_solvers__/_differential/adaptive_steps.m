## Take the steps of a Runge-Kutta METHOD through an ode_problem, as Octave controls
## them.  Only the size of each step's error comes to the host.  RUN has the cells t
## and y, of rows of times and their columns; the events; and how many steps were
## tried and accepted.  To a gradient, the lengths of the steps are constants.

function run = adaptive_steps (method, problem)
  [t, goal, y, direction] = deal (problem.times(1), problem.times(end), problem.start,
                                  problem.direction);
  h = problem.InitialStep;
  if (isempty (h))
    h = first_step (method, problem);
  endif
  h = direction * min (abs (h), problem.MaxStep);
  f = with_mass (problem);
  if (! isempty (problem.OutputFcn))
    problem.OutputFcn (problem.times, __cpgpu_solvers__.selected (problem, y), "init",
                       problem.extra{:});
  endif
  run = struct ("t", {{t}}, "y", {{y}}, "reached", t, "stopped", false, "tried", 0, "accepted", 0,
                "events", __cpgpu_solvers__.ode_events (problem));
  [all_t, all_y] = deal (run.t, run.y);
  exponent = 1 / (method.order + 1);
  precision = str2func (class (t));
  carry = failures = 0;
  slope = [];

  while (direction * t < direction * goal)
    ## Time is summed with compensation.
    stride = h - carry;
    later = t + stride;
    carry = (later - t) - stride;
    if (isempty (slope))
      slope = as_slope (f (t, y, problem.extra{:}), y);
    endif
    [next, estimate, slopes] = try_step (method, f, problem.extra, t, h, later, y, slope);
    if (! isempty (problem.NonNegative))
      next(problem.NonNegative) = abs (next(problem.NonNegative));
      estimate(problem.NonNegative) = abs (estimate(problem.NonNegative));
    endif
    estimate = next - estimate;
    excess = scaled_size (problem, estimate, next, y);
    estimate = [];
    excess = gather (__cpgpu_tape__ ("stop", excess));
    run.tried++;

    if (excess <= 1)
      run.accepted++;
      failures = 0;
      step = struct ("from", t, "to", later, "terms", {[{y, next}, slopes]},
                     "between", method.between);
      run = __cpgpu_solvers__.ode_outputs (run, problem, step);
      all_t{end+1} = run.t;
      all_y{end+1} = run.y;
      if (run.stopped)
        break;
      endif
      t = later;
      y = next;
      slope = slopes{end};
    elseif (++failures >= 5000)
      error (["integrate_adaptive: Solving was not successful.  The iterative integration ", ...
              "loop exited at time t = %f before the endpoint at tend = %f was reached.  ", ...
              "This happened because the iterative integration loop did not find a valid ", ...
              "solution at this time stamp.  Try to reduce the value of 'InitialStep' ", ...
              "and/or 'MaxStep' with the command 'odeset'.\n"], t, goal);
    endif
    step = slopes = [];

    h *= min (1.5, max (0.8, 0.38 ^ exponent * (1 / (excess + eps)) ^ exponent));
    h = min (abs (h), problem.MaxStep);
    if (! (h > eps (precision (run.reached))))
      break;
    endif
    h = direction * min (h, abs (goal - t));
  endwhile

  [run.t, run.y] = deal (all_t, all_y);
  if (direction * run.reached < direction * goal)
    warn_of_early_end (problem, run, goal);
  endif
endfunction

function [next, estimate, slopes] = try_step (method, f, extra, t, h, later, y, slope)
  times = t + h * method.nodes;
  times(end) = later;
  slopes = {slope};
  for stage = 1:numel (times) + 1
    weights = h * method.weights{stage};
    used = find (method.weights{stage});
    estimate = weights(used(1)) * slopes{used(1)};
    for k = used(2:end)
      estimate += weights(k) * slopes{k};
    endfor
    estimate += y;
    if (stage <= numel (times))
      next = estimate;
      slopes{stage+1} = as_slope (f (times(stage), next, extra{:}), y);
    endif
  endfor
endfunction

## Octave writes the function's value into a column, so a row or a scalar will do.
function slope = as_slope (value, y)
  if (size_equal (value, y) && isfloat (value) && ! issparse (value))
    slope = value;
  else
    slope = zeros (size (y), "like", real (y));
    slope(:,1) = value;
  endif
endfunction

## The size of X, in units of the tolerance for the states A and B.
function extent = scaled_size (problem, x, a, b)
  if (problem.NormControl)
    largest = max (sqrt (sumsq (a)), sqrt (sumsq (b)));
    extent = sqrt (sumsq (x)) / max (problem.AbsTol, problem.RelTol * largest);
  else
    extent = max (abs (x) ./ max (problem.AbsTol, problem.RelTol * max (abs (a), abs (b))));
  endif
endfunction

## From Hairer, Norsett and Wanner, "Solving Ordinary Differential Equations I", II.4.
function h = first_step (method, problem)
  size_of = @(x) gather (__cpgpu_tape__ ("stop", scaled_size (problem, x, x, x)));
  [t, y] = deal (problem.times(1), problem.start);
  slope = problem.f (t, y, problem.extra{:});
  [state, speed] = deal (size_of (y), size_of (slope));
  trial = 1e-6;
  if (! (state < 1e-5 || speed < 1e-5))
    trial = 0.01 * (state / speed);
  endif
  bend = (1 / trial) * size_of (problem.f (t + trial, y + trial * slope, problem.extra{:}) - slope);
  if (max (speed, bend) <= 1e-15)
    h = max (1e-6, trial * 1e-3);
  else
    h = (1e-2 / max (speed, bend)) ^ (1 / (method.order + 1));
  endif
  h = min (100 * trial, h);
endfunction

## Octave ignores a constant mass matrix.
function f = with_mass (problem)
  [f, mass] = deal (problem.f, problem.Mass);
  if (is_function_handle (mass) && strcmp (problem.MStateDependence, "none"))
    f = @(t, y) mass (t) \ f (t, y);
  elseif (is_function_handle (mass))
    f = @(t, y) mass (t, y) \ f (t, y);
  endif
endfunction

## Octave's messages, to the letter.
function warn_of_early_end (problem, run, goal)
  where = sprintf ("at time t = %f before the endpoint at tend = %f was reached.",
                   run.reached, goal);
  if (! run.stopped)
    warning ("integrate_adaptive:unexpected_termination",
             [" Solving was not successful.  The iterative integration loop exited %s  ", ...
              "This may happen if the stepsize becomes too small.  Try to reduce the value of ", ...
              "'InitialStep' and/or 'MaxStep' with the command 'odeset'."], where);
  elseif (problem.is_octave_7)
    warning ("integrate_adaptive:unexpected_termination",
             ["Solver was stopped by a call of 'break' in the main iteration loop %s  ", ...
              "This may happen because the @odeplot function returned 'true' or the @event ", ...
              "function returned 'true'."], where);
  endif
endfunction

## What follows an accepted STEP of an ode_problem: its events, its outputs, and the
## call of OutputFcn.  RUN gets t and y, which the step adds to the solution, the time
## that has been reached, and whether the user has stopped it.

function run = ode_outputs (run, problem, step)
  at = @(t) __cpgpu_solvers__.weighted_sum (step.terms,
              step.between ((t - step.from) / (step.to - step.from), step.to - step.from));
  if (problem.is_octave_7)
    run = from_outputs (run, problem, step, at);
  else
    run = from_step (run, problem, step, at);
  endif
endfunction

## The times that were asked for, after the start of the step and up to LAST.
function t = asked_times (problem, step, last)
  along = problem.direction * problem.times;
  t = problem.times(along > problem.direction * step.from & along <= problem.direction * last)';
endfunction

function run = from_step (run, problem, step, at)
  [last, y] = deal (step.to, step.terms{2});
  if (! isempty (problem.Events))
    [run.events, run.stopped] = __cpgpu_solvers__.ode_events (problem, run.events, last, y, at);
    if (run.stopped)
      [last, y] = deal (run.events.t(end), run.events.y(end,:).');
    endif
  endif
  run.reached = run.t = last;
  run.y = y;
  if (problem.keeps_steps && isempty (problem.OutputFcn))
    return;
  endif

  t = last;
  if (numel (problem.times) > 2)
    t = asked_times (problem, step, last);
    shown = [];
    if (! isempty (t))
      shown = at (t);
    endif
    if (run.stopped && ! any (t == last))
      [t, shown] = deal ([t, last], [shown, y]);
    endif
    y = shown;
  elseif (problem.Refine > 1)
    t = linspace (step.from, last, problem.Refine + 1)(2:end);
    y = at (t);
  endif
  if (! problem.keeps_steps)
    [run.t, run.y] = deal (t, y);
  endif
  if (! isempty (problem.OutputFcn) && ! isempty (t))
    if (problem.OutputFcn (t, __cpgpu_solvers__.selected (problem, y), [], problem.extra{:}))
      run.stopped = true;
    endif
  endif
endfunction

## Octave 7 looks for events between outputs, and refines only what OutputFcn is given,
## along straight lines.
function run = from_outputs (run, problem, step, at)
  run.t = step.to;
  run.y = step.terms{2};
  if (numel (problem.times) > 2)
    run.t = asked_times (problem, step, step.to);
    run.y = [];
    if (isempty (run.t))
      return;
    endif
    run.y = at (run.t);
  endif
  for k = 1:numel (run.t) * ! isempty (problem.Events)
    [run.events, run.stopped] = ...
      __cpgpu_solvers__.ode_events (problem, run.events, run.t(k), run.y(:,k));
    if (run.stopped)
      run.t = [run.t(1:k-1), run.events.t(end)];
      run.y = [run.y(:,1:k-1), run.events.y(end,:).'];
      break;
    endif
  endfor
  run.reached = run.t(end);
  if (run.stopped || isempty (problem.OutputFcn))
    return;
  endif

  for t = linspace (step.from, step.to, max ([problem.Refine + 1, 1]))
    s = (t - step.from) / (step.to - step.from);
    y = __cpgpu_solvers__.weighted_sum (step.terms, [1 - s; s]);
    if (problem.OutputFcn (t, __cpgpu_solvers__.selected (problem, y), [], problem.extra{:}))
      run.stopped = true;
      break;
    endif
  endfor
endfunction

## EVENTS = ode_events (PROBLEM)
## [EVENTS, STOPS] = ode_events (PROBLEM, EVENTS, T, Y, AT)
##
## Begin to watch the Events function of an ode_problem, or look for events up to the
## state Y at the time T.  AT gives the state at any time since the last look.  The
## fields t, y and which have a row for each event.

function [events, stops] = ode_events (problem, events, t, y, at)
  if (nargin == 1)
    events = struct ("t", [], "y", [], "which", [], "is_first", true);
    if (! isempty (problem.Events))
      [t, y] = deal (problem.times(1), problem.start);
      events.before = struct ("t", t, "y", y, "values", ask (problem, t, y));
    endif
    return;
  endif

  before = events.before;
  [values, terminal, sense] = ask (problem, t, y);
  which = [];
  changed = sign (values) != sign (before.values);
  if (any (changed))
    which = find (changed & (sense == 0 | sense == sign (values)));
  endif
  ## As in Octave, the first look never stops the solver.
  stops = ! isempty (which) && ! events.is_first && any (terminal(which));
  events.before = struct ("t", t, "y", y, "values", values);
  events.is_first = false;
  if (isempty (which))
    return;
  endif

  if (problem.is_octave_7)
    which = which(1);
    when = t - values(which) * (t - before.t) / (values(which) - before.values(which));
    where = y - (t - when) * (y - before.y) / (t - before.t);
  else
    locate = @(k) fzero (@(s) ask (problem, s, at (s))(k), [before.t, t], optimset ("TolX", 0));
    [when, order] = sort (arrayfun (locate, which));
    which = which(order);
    kept = when <= min ([when(terminal(which) != 0), Inf]);
    [when, which] = deal (when(kept), which(kept));
    where = at (when);
  endif
  events.t = [events.t; when'];
  events.y = [events.y; where.'];
  events.which = [events.which; which'];
endfunction

function [values, terminal, sense] = ask (problem, t, y)
  [values, terminal, sense] = problem.Events (t, y, problem.extra{:});
  [values, terminal, sense] = gather (values(:).', terminal(:).', sense(:).');
endfunction

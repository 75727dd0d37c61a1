## [...] = __cpgpu_solvers__.integrate (NAME, F, TSPAN, Y0, ...)
##
## Run ode45 or ode23 with the state on the device.

function varargout = integrate (name, varargin)
  method = __cpgpu_solvers__.runge_kutta_method (name);
  problem = [];
  if (numel (varargin) >= 3 && nargout <= 5)
    problem = __cpgpu_solvers__.ode_problem (method, varargin{:});
  endif
  if (isempty (problem))
    [varargout{1:nargout}] = builtin (name, varargin{:});
    return;
  endif
  if (any (cellfun (@isgpuarray, varargin)))
    problem.start = gpuarray (problem.start);
  endif
  if (nargout == 0 && isempty (problem.OutputFcn))
    problem.OutputFcn = @(t, y, flag, varargin) odeplot (t, gather (y), flag, varargin{:});
  endif
  if (! isempty (problem.NonNegative) && ! isempty (problem.Mass))
    warning ("Octave:invalid-input-arg",
             "%s: option \"NonNegative\" is ignored when mass matrix is set\n", name);
    problem.NonNegative = [];
  endif
  problem.keeps_steps = nargout == 1;
  if (problem.is_octave_7 && nargout == 1)
    problem.times = problem.times([1 end]);
    problem.Refine = [];
  elseif (numel (problem.times) > 2)
    problem.Refine = [];
  endif

  run = __cpgpu_solvers__.adaptive_steps (method, problem);
  if (! isempty (problem.OutputFcn))
    problem.OutputFcn ([], [], "done", problem.extra{:});
  endif
  stats = struct ("nsteps", run.accepted, "nfailed", run.tried - run.accepted,
                  "nfevals", numel (method.nodes) * run.tried + 1,
                  "npds", 0, "ndecomps", 0, "nlinsols", 0);
  if (strcmp (problem.Stats, "on"))
    printf ("Number of successful steps: %d\nNumber of failed attempts:  %d\n", stats.nsteps,
            stats.nfailed);
    printf ("Number of function calls:   %d\n", stats.nfevals);
  endif

  t = cast ([run.t{:}], class (problem.times));
  y = feval (underlyingType (problem.start), [run.y{:}]);
  found = {run.events.t, run.events.y, run.events.which};
  if (nargout == 1)
    solution = struct ("x", t, "y", y, "solver", name);
    if (! problem.is_octave_7)
      found = cellfun (@transpose, found, "UniformOutput", false);
    endif
    if (! isempty (problem.Events))
      [solution.xe, solution.ye, solution.ie] = found{:};
    endif
    if (strcmp (problem.Stats, "on"))
      solution.stats = stats;
    endif
    varargout = {solution};
  elseif (nargout > 1)
    varargout = [{t.', y.'}, found];
  endif
endfunction

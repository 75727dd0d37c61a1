## The arguments of ode45 or ode23 as a struct, with a field for each option.  It is
## empty if they are invalid or rare, and so are left to Octave's own function.

function problem = ode_problem (method, f, times, start, varargin)
  problem = [];
  given = struct ();
  if (! isempty (varargin) && isstruct (varargin{1}))
    given = varargin{1};
    varargin(1) = [];
  endif
  if (ischar (f) && isrow (f) && exist (f))
    f = str2func (f);
  endif
  is_list = @(x) isfloat (x) && isvector (x) && ! isempty (x) && ! issparse (x);
  times = gather (times);
  if (! (is_function_handle (f) && is_list (start) && isscalar (given) && is_list (times)
         && isreal (times) && ! isscalar (times) && abs (times(2) - times(1)) > 0))
    return;
  endif

  is_positive = @(x) is_list (x) && isreal (x) && all (x > 0);
  is_number = @(x) is_positive (x) && isscalar (x);
  is_index = @(x) is_positive (x) && all (x == fix (x) & x <= numel (start));
  is_among = @(x, words) ischar (x) && any (strcmp (x, words));
  is_switch = @(x) is_among (x, {"on", "off"});
  is_mass = @(x) isfloat (x) || (is_function_handle (x) && isempty (varargin));
  known = {"AbsTol",           1e-6,   @(x) is_positive (x) && any (numel (x) == [1, numel(start)]);
           "Events",           [],     @is_function_handle;
           "InitialStep",      [],     is_number;
           "JConstant",        "off",  is_switch;
           "Mass",             [],     is_mass;
           "MaxStep",          0.1 * abs(times(end) - times(1)), is_number;
           "MStateDependence", "weak", @(x) is_among (x, {"none", "weak", "strong"});
           "NonNegative",      [],     is_index;
           "NormControl",      "off",  is_switch;
           "OutputFcn",        [],     @is_function_handle;
           "OutputSel",        [],     is_index;
           "Refine",           method.refine, @(x) is_number (x) && x == fix (x) && x < Inf;
           "RelTol",           1e-3,   is_number;
           "Stats",            "off",  is_switch};
  options = cell2struct (known(:,2), known(:,1));
  for row = known'
    [name, ~, is_valid] = row{:};
    if (isfield (given, name) && ! isempty (given.(name)))
      if (! is_valid (given.(name)))
        return;
      elseif (isnumeric (given.(name)) && isscalar (given.(name)))
        given.(name) = gather (given.(name));
      endif
      options.(name) = given.(name);
    endif
  endfor
  options.NormControl = strcmp (options.NormControl, "on");
  if (options.NormControl && ! isscalar (options.AbsTol))
    return;
  endif

  problem = options;
  problem.AbsTol = problem.AbsTol(:);
  problem.f = f;
  problem.times = times(:);
  problem.start = start(:);
  problem.extra = varargin;
  problem.direction = sign (times(2) - times(1));
  ## Octave 8 changed what is returned, where events are looked for, and what OutputFcn is given.
  problem.is_octave_7 = sscanf (OCTAVE_VERSION (), "%d", 1) < 8;
endfunction

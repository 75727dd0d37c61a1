## sweep_function (NAME, WIDTH)
##
## Call Octave's function NAME with made-up arguments, on the host and with some
## of them on the device.  The number of calls grows with WIDTH.  Those that
## disagree go to the file "verdicts", and then a line on the function.  Each
## call is first written to the file "current", so that a crash can be traced.

function sweep_function (name, width)
  faults = 0;
  avoided = listed (["avoid " name]);
  [most_arguments, most_outputs] = limits_of (name);
  for count = 1:most_arguments
    rand ("state", [double(name), count]);
    ## Most made-up calls are invalid, and few of those are worth comparing.
    quota = struct ("valid", 2 * width, "invalid", ceil (width / 3));
    for attempt = 1:10 * width
      [texts, outputs] = deal (made_up_arguments (count), ceil (most_outputs * rand () ^ 2));
      if (! all (cellfun ("isempty", regexp (as_code (name, texts, outputs), avoided, "once"))))
        continue;
      endif
      [want, refusal] = outcome (name, texts, outputs);
      kind = merge (isempty (refusal), "valid", "invalid");
      if (quota.(kind)-- > 0)
        faults += ! agrees (name, texts, outputs, want, refusal);
      endif
      if (quota.valid <= 0 || faults >= 3)
        break;
      endif
    endfor
  endfor
  report ("%s %s\n", merge (faults == 0, "agrees", "differs"), name);
endfunction

function report (varargin)
  persistent verdicts = fopen ("verdicts", "w");
  fprintf (verdicts, varargin{:});
  fflush (verdicts);
endfunction

function [arguments, outputs] = limits_of (name)
  [arguments, outputs] = deal (4, 2);
  if (exist (name) == 2)
    arguments = merge (nargin (name) < 0, 4, min (nargin (name), 5));
    outputs = merge (nargout (name) < 0, 2, max (nargout (name), 1));
  endif
endfunction

## As code.  The values are small, since any of them may be taken for a size.
function texts = made_up_arguments (count)
  scalars = {"1", "2", "2", "3", "0.5", "0", "-1"};
  arrays = {"[1 2 4]", "[3 0 -1.5]", "[2; 1; 3]", "[0.25; 0.5; 0.75]", "[4 1 0; 1 3 1; 0 1 2]", ...
            "[1 2; 3 -1]", "[1 2 1; 3 1 2]", "[1 2]", "cat (3, [1; 2], [0; 3], [2; 2])", ...
            "[]", "zeros (0, 3)", "[2 1 3 3 0.5 1]"};
  types = {"%s", "%s", "%s", "single (%s)", "(%s) * (1 + 0.5i)", "logical (%s)", "int32 (%s)", ...
           "uint8 (%s)"};
  pick = @(choices) choices{ceil (rand () * numel (choices))};
  [array, type] = deal (pick (arrays), pick (types));
  texts = cell (1, count);
  for k = 1:count
    ## Arguments tend to be alike, with sizes and options last.
    choice = rand ();
    if (choice < 0.1 + 0.3 * (k > 1))
      texts{k} = sprintf (merge (rand () < 0.7, "%s", type), pick (scalars));
    elseif (choice < 0.8)
      texts{k} = sprintf (merge (k == 1 || rand () < 0.6, type, "%s"), array);
    else
      texts{k} = sprintf (pick (types), pick (arrays));
    endif
  endfor
  if (count > 1 && rand () < 0.1)
    texts{1} = pick ({"@(x) x .^ 2 - 2", "@(x, y) x .* y"});
  endif
endfunction

## With all the arguments on the device, and then each alone.
function yes = agrees (name, texts, outputs, want, refusal)
  movable = ! strncmp (texts, "@", 1);
  choices = unique ([movable; diag(movable)(movable,:)], "rows");
  for moved = logical (choices')
    call = texts;
    call(moved) = strcat ("gpuarray (", texts(moved), ")");
    [got, problem] = outcome (name, call, outputs);
    why = disagreement (got, problem, want, refusal);
    yes = isempty (why);
    if (! yes)
      report ("%s\n    %s\n", as_code (name, call, outputs), why);
      return;
    endif
  endfor
endfunction

function why = disagreement (got, problem, want, refusal)
  why = "";
  if (isempty (problem) && isempty (refusal))
    options = struct ("result", "any", "ulps", 0, "norm", 1024, "signed_zeros", false);
    why = host_difference (without_noise (got), without_noise (want), options);
  elseif (isempty (refusal))
    why = ["error: " strtok(problem.message, "\n")];
  elseif (isempty (problem))
    why = ["no error, expected: " strtok(refusal.message, "\n")];
  endif
endfunction

## The arguments are near 1, so a result this small is what cancellation left of a zero.
function results = without_noise (results)
  results(cellfun (@is_function_handle, results)) = {"a function"};
  for k = find (cellfun ("isnumeric", results))
    x = gather (results{k});
    if (isfloat (x) && ! issparse (x) && any (x(:)) && all (abs (x(:)) < 256 * eps (class (x))))
      results{k} = zeros (size (x), class (x));
    endif
  endfor
endfunction

function [results, problem] = outcome (name, texts, outputs)
  persistent current = fopen ("current", "w");
  frewind (current);
  fprintf (current, "%s\n", as_code (name, texts, outputs));
  fflush (current);
  [results, problem] = deal (cell (1, outputs), []);
  arguments = eval (["{" sprintf("(%s), ", texts{:}) "}"]);
  try
    [results{:}] = feval (name, arguments{:});
    ## Octave 10 raises no error for an output that was not set until it is used.
    results = cellfun (@(x) x, results, "UniformOutput", false);
  catch problem
  end_try_catch
endfunction

function code = as_code (name, texts, outputs)
  code = sprintf ("[r{1:%d}] = %s (%s)", outputs, name, sprintf ("%s, ", texts{:})(1:end-2));
endfunction

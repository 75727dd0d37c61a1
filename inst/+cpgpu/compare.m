## cpgpu.compare (F, ...)
## RESULT = cpgpu.compare (F, ...)
##
## Run the function F on the host and on the device, and report whether the
## answers agree, the speed-up, and the fallbacks and transfers that cost most.
##
## The arguments after F are given to it.  For the device, each numeric or logical
## array among them is moved, also inside cells and structs.  Scalars stay on the
## host, since they are usually sizes or options, unless they are given as
## gpuarrays.  All the outputs of F are compared; only the first if it has no fixed
## number.  F runs several times on each side, so it should have no side effects;
## rand and its kin start from the same state each time.
##
## Answers agree if they have the same class, size and complexness, and differ by
## no more than sqrt (eps) of their largest finite element.  Integers, logical
## values and text must be equal.  RESULT has these fields:
##
##   agrees          true or false
##   difference      what differs first; "" if they agree
##   error           the largest difference, relative to the largest element
##   host_seconds, device_seconds
##                   of the fastest call after the first; the arguments are
##                   already in place, and the results are not gathered
##   speedup         their ratio
##   profile         of one call on the device, as from cpgpu.profile ("report"),
##                   which this replaces
##
## Example:
##   cpgpu.compare (@(x) sum (exp (-x .^ 2)), rand (500));
##
## See also: cpgpu.profile, gputimeit.

function varargout = compare (f, varargin)
  if (nargin < 1 || ! is_function_handle (f))
    error ("cpgpu.compare: F must be a function handle");
  elseif (cpgpu.profile ("status"))
    error ('cpgpu.compare: a profile is running; end it with cpgpu.profile ("off")');
  endif
  outputs = count_outputs (f);
  on_host = map_arrays (@gather, varargin);
  on_device = map_arrays (@move, varargin);
  states = cellfun (@(generator) generator ("state"), generators (), "UniformOutput", false);
  attempt = @(inputs) call_once (f, inputs, outputs, states);

  expected = map_arrays (@gather, attempt (on_host));
  result.host_seconds = fastest (attempt, on_host);
  mode = cpgpu.fallback ("allow");
  unwind_protect
    given = map_arrays (@gather, attempt (on_device));
    result.device_seconds = fastest (attempt, on_device);
    cpgpu.profile ("on");
    attempt (on_device);
  unwind_protect_cleanup
    cpgpu.profile ("off");
    cpgpu.fallback (mode);
  end_unwind_protect

  result.speedup = result.host_seconds / result.device_seconds;
  names = arrayfun (@(k) sprintf ("output %d", k), 1:outputs, "UniformOutput", false);
  [result.difference, result.error] = first_difference (expected, given, names);
  result.agrees = isempty (result.difference);
  result.profile = cpgpu.profile ("report");
  if (nargout > 0)
    varargout = {result};
  else
    report (result);
  endif
endfunction

function outputs = count_outputs (f)
  try
    outputs = nargout (f);
  catch
    outputs = -1; # a built-in function
  end_try_catch
  if (outputs == 0)
    error ("cpgpu.compare: F must return something to compare");
  endif
  outputs = max (outputs, 1);
endfunction

function handles = generators ()
  handles = {@rand, @randn, @rande, @randg, @randp};
endfunction

function value = map_arrays (change, value)
  if (iscell (value))
    value = cellfun (@(item) map_arrays (change, item), value, "UniformOutput", false);
  elseif (isstruct (value))
    value = cell2struct (map_arrays (change, struct2cell (value)), fieldnames (value), 1);
  elseif (isnumeric (value) || islogical (value))
    value = change (value);
  endif
endfunction

function x = move (x)
  if (! (isscalar (x) || isgpuarray (x)))
    x = gpuarray (x);
  endif
endfunction

function [results, seconds] = call_once (f, inputs, outputs, states)
  cellfun (@(generator, state) generator ("state", state), generators (), states);
  __cpgpu__ ("wait");
  start = tic ();
  [results{1:outputs}] = f (inputs{:});
  __cpgpu__ ("wait");
  seconds = toc (start);
endfunction

function best = fastest (attempt, inputs)
  times = [];
  while (sum (times) < 0.2 && numel (times) < 20)
    [~, times(end+1)] = attempt (inputs);
  endwhile
  best = min (times);
endfunction

## Of two cells, whose items are called NAMES.
function [difference, largest] = first_difference (expected, given, names)
  [difference, largest] = deal ("", 0);
  for k = 1:numel (expected)
    [found, distance] = difference_of (expected{k}, given{k}, names{k});
    largest = max (largest, distance);
    if (isempty (difference))
      difference = found;
    endif
  endfor
endfunction

function [difference, distance] = difference_of (expected, given, name)
  [difference, distance] = deal ("", 0);
  inner = @(format, keys) cellfun (@(key) sprintf (["%s" format], name, key), keys,
                                   "UniformOutput", false);
  if (! strcmp (described (expected), described (given)))
    difference = sprintf ("%s is %s on the host, but %s on the device", name, described (expected),
                          described (given));
    distance = Inf;
  elseif (iscell (expected))
    [difference, distance] = first_difference (expected, given,
                                               inner ("{%d}", num2cell (1:numel (given))));
  elseif (isstruct (expected) && ! isscalar (expected))
    [difference, distance] = first_difference (num2cell (expected), num2cell (given),
                                               inner ("(%d)", num2cell (1:numel (given))));
  elseif (isstruct (expected))
    [difference, distance] = first_difference (struct2cell (orderfields (expected)),
                                               struct2cell (orderfields (given)),
                                               inner (".%s", sort (fieldnames (given))));
  elseif (isequaln (expected, given) || is_function_handle (given))
    return;
  elseif (isnumeric (given) || islogical (given))
    distance = relative_distance (double (expected(:)), double (given(:)));
    if (! (isfloat (given) && distance <= sqrt (eps (class (given)))))
      difference = sprintf ("%s differs by %.3g of its largest element", name, distance);
    endif
  else
    [difference, distance] = deal ([name " differs"], Inf);
  endif
endfunction

function text = described (value)
  text = sprintf ("a %s%s %s", sprintf ("x%d", size (value))(2:end),
                  repmat (" complex", 1, iscomplex (value)), class (value));
  if (isstruct (value))
    text = sprintf ("%s of (%s)", text, strjoin (sort (fieldnames (value))', ", "));
  endif
endfunction

function distance = relative_distance (expected, given)
  if (issparse (expected) || issparse (given))
    held = find (expected != 0 | given != 0);
    [expected, given] = deal (full (expected(held)), full (given(held)));
  endif
  gaps = abs (expected - given);
  gaps(expected == given | (isnan (expected) & isnan (given))) = 0;
  gaps(isnan (gaps)) = Inf;
  distance = max ([gaps; 0]) / max ([abs(expected(isfinite (expected))); realmin]);
endfunction

function report (result)
  if (! result.agrees)
    printf ("The answers DIFFER: %s.\n", result.difference);
  elseif (result.error == 0)
    printf ("The answers agree exactly.\n");
  else
    printf ("The answers agree, to %.2g of their largest element.\n", result.error);
  endif
  printf ("Host %.3g ms, device (%s) %.3g ms: a speed-up of %.3g.\n", 1e3 * result.host_seconds,
          cpgpu.backend (), 1e3 * result.device_seconds, result.speedup);
  lines = result.profile.lines;
  lines = lines([lines.fallbacks] + [lines.bytes_uploaded] + [lines.bytes_downloaded] > 0);
  if (isempty (lines))
    printf ("There were no fallbacks and no transfers.\n");
    return;
  endif
  printf ("The fallbacks and transfers that cost most:\n");
  [seconds, order] = sort ([lines.fallback_seconds] + [lines.transfer_seconds], "descend");
  for k = 1:min (numel (order), 5)
    row = lines(order(k));
    printf ("  %8.3f ms  %s, line %d: %d bytes up, %d down", 1e3 * seconds(k), row.("function"),
            row.line, row.bytes_uploaded, row.bytes_downloaded);
    if (row.fallbacks > 0)
      printf ("; %s ran on the host", strjoin (row.fallback_names, ", "));
    endif
    printf ("\n");
  endfor
endfunction

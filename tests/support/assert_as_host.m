## assert_as_host (F, INPUTS)
## assert_as_host (F, INPUTS, OPTION, VALUE, ...)
##
## Call F on host arrays and on device arrays, with host fallbacks forbidden, and
## fail unless both give the same class, size, complexness and values, or the
## same error.  Each element of the cell INPUTS is one argument, or a cell of
## several.
##
## "types"    What the arguments are converted to, in turn: a name or a cell of
##            names.  A name is a class, "complex", "single complex", "keep" (no
##            conversion), or a set: "float" (4 types), "integer" (8), "real"
##            (11), "all" (13).  The default is double, single, complex,
##            logical, int32 and uint8.
## "device"   Positions of the arguments that move to the device.  The default is
##            every numeric or logical one.
## "convert"  Positions of the arguments that are converted.  The default is
##            those that move.
## "each"     If true, each argument also moves alone.
## "outputs"  How many outputs to ask for.  The default is 1.
## "result"   Where numeric results must be: "device" (default), "host" or "any".
## "fallback_since"  The first major version of Octave in which these calls are
##            known to fall back.  The results are still compared.
## "ulps"     Allow each float an error of this many units in its last place.
## "norm"     Allow each float an error of this many units in the last place of
##            the largest finite value.
## "signed_zeros"  Whether 0 and -0 differ.  By default they do in real results
##            that are compared exactly.
##
## Example:
##   assert_as_host (@(x) cumsum (x, 2), {magic(4), zeros(0, 3), [1 NaN -Inf]})
##   assert_as_host (@atan2, {{1:3, [4; 5]}}, "types", "float", "ulps", 2)

function assert_as_host (f, inputs, varargin)
  options = parse_options (varargin);
  if (! iscell (inputs))
    inputs = {inputs};
  elseif (isempty (inputs))
    error ("assert_as_host: INPUTS is empty; use {{}} for a call without arguments");
  endif

  mode = cpgpu.fallback ();
  cpgpu.fallback (merge (octave_major () >= options.fallback_since, "allow", "error"));
  restore = onCleanup (@() cpgpu.fallback (mode));
  for k = 1:numel (inputs)
    given = inputs{k};
    if (! iscell (given))
      given = {given};
    endif
    numeric = find (cellfun ("isnumeric", given) | cellfun ("islogical", given))(:)';
    moved = among (numeric, options.device);
    converted = merge (ischar (options.convert), moved, among (numeric, options.convert));
    placements = {moved};
    if (options.each && numel (moved) > 1)
      placements = [placements, num2cell(moved)];
    endif

    for type = options.types
      args = given;
      for position = converted
        args{position} = as_type (args{position}, type{1});
      endfor
      [want, problem] = outcome (f, args, options.outputs);
      if (! isempty (problem) && any (regexp (problem.message, "' undefined")))
        error ("assert_as_host: F cannot run on the host: %s", problem.message);
      endif
      for placement = placements
        why = compare_on_device (f, args, placement{1}, want, problem, options);
        if (! isempty (why))
          error ("assert_as_host: %s\n  on input %d as %s: (%s)\n  %s", func2str (f), k,
                 type{1}, describe (args, placement{1}), why);
        endif
      endfor
    endfor
  endfor
endfunction

function options = parse_options (pairs)
  options = struct ("types", "usual", "device", "all", "convert", "moved", "each", false,
                    "outputs", 1, "result", "device", "ulps", 0, "norm", 0, "signed_zeros", [],
                    "fallback_since", Inf);
  for k = 1:2:numel (pairs)
    if (k == numel (pairs) || ! isfield (options, pairs{k}))
      error ("assert_as_host: option %d is unknown, or has no value", (k + 1) / 2);
    endif
    options.(pairs{k}) = pairs{k+1};
  endfor
  if (! any (strcmp (options.result, {"device", "host", "any"})))
    error ('assert_as_host: "result" must be "device", "host" or "any"');
  endif

  sets.usual = {"double", "single", "complex", "logical", "int32", "uint8"};
  sets.float = {"double", "single", "complex", "single complex"};
  sets.integer = {"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"};
  sets.real = [{"double", "single", "logical"}, sets.integer];
  sets.all = [sets.float, {"logical"}, sets.integer];
  types = {};
  for name = cellstr (options.types)(:)'
    if (isfield (sets, name{1}))
      types = [types, sets.(name{1})];
    else
      types(end+1) = name;
    endif
  endfor
  options.types = types;
endfunction

function positions = among (positions, chosen)
  if (! ischar (chosen))
    positions = positions(any (positions == chosen(:), 1));
  endif
endfunction

function x = as_type (x, type)
  switch (type)
    case "keep"
    case {"double", "single"}
      x = feval (type, x);
    case {"complex", "single complex"}
      x = feval (merge (strcmp (type, "complex"), "double", "single"), x);
      if (isreal (x))
        x = complex (x, reshape (mod (2 * (1:numel (x)), 5) - 1.5, size (x)));
      endif
    case "logical"
      x = x != 0;
    otherwise
      x = feval (type, real (x));
  endswitch
endfunction

function [results, problem] = outcome (f, args, count)
  results = cell (1, count);
  problem = [];
  try
    [results{:}] = f (args{:});
  catch problem
  end_try_catch
endfunction

function why = compare_on_device (f, args, moved, want, host_problem, options)
  placed = args;
  for position = moved
    placed{position} = gpuarray (args{position});
  endfor
  [got, problem] = outcome (f, placed, options.outputs);
  why = error_difference (problem, host_problem);
  if (! isempty (why) || ! isempty (problem))
    return;
  endif

  for k = 1:numel (want)
    try
      why = host_difference (got{k}, want{k}, options);
    catch problem
      why = ["reading it raised: " problem.message];
    end_try_catch
    if (! isempty (why))
      why = sprintf ("output %d: %s", k, why);
      return;
    endif
  endfor
  for position = moved
    if (! same_values (gather (placed{position}), args{position}))
      why = sprintf ("the call changed argument %d", position);
    endif
  endfor
endfunction

function yes = same_values (a, b)
  yes = size_equal (a, b) && all ((a == b | (a != a & b != b))(:));
endfunction

function why = error_difference (got, want)
  if (isempty (got) || isempty (want))
    same = isempty (got) && isempty (want);
  else
    same = (strcmp (got.identifier, want.identifier)
            && (! isempty (want.identifier) || strcmp (got.message, want.message)));
  endif
  why = "";
  if (! same)
    why = sprintf ("the device raised %s\n  the host raised %s", error_text (got),
                   error_text (want));
  endif
endfunction

function text = error_text (problem)
  text = "nothing";
  if (! isempty (problem))
    text = sprintf ("[%s] %s", problem.identifier, problem.message);
  endif
endfunction

function text = describe (args, moved)
  for k = 1:numel (args)
    x = args{k};
    if (ischar (x) && rows (x) <= 1)
      args{k} = ['"' x '"'];
    elseif ((isnumeric (x) || islogical (x)) && ismatrix (x) && numel (x) <= 24)
      args{k} = mat2str (x, "class");
    else
      args{k} = sprintf ("<%s %s>", class (x), mat2str (size (x)));
    endif
    if (any (k == moved))
      args{k} = ["gpuarray (" args{k} ")"];
    endif
  endfor
  text = strjoin (args, ", ");
endfunction

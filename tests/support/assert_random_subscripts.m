## assert_random_subscripts (ACTION, SEEDS)
## assert_random_subscripts (ACTION, SEEDS, TYPES)
##
## For each seed, draw an array and subscripts, some of them invalid, and fail
## unless the device does what the host does, down to the error's message.
## ACTION is "read", "write" or "delete".  TYPES is a cell of functions that
## convert the arrays.
##
## Example:
##   assert_random_subscripts ("write", 1:100, {@double, @int8})

function assert_random_subscripts (action, seeds, types = {@double})
  mode = cpgpu.fallback ();
  state = rand ("state");
  restore = {onCleanup(@() cpgpu.fallback (mode)), onCleanup(@() rand ("state", state))};
  cpgpu.fallback ("error");
  warning ("off", "Octave:logical-conversion", "local");
  for seed = seeds
    rand ("state", seed);
    x = one_of (types) (numbered (draw_size ()));
    [subscripts, placed, counts] = draw_subscripts (size (x), action);
    value = draw_value (counts, x, types);
    ## Whether Octave refuses these depends on memory past the end of the value's size.
    if (strcmp (action, "write") && numel (subscripts) > 2 && any (counts == 0)
        && ! isscalar (value) && ! isequal (size (value), counts))
      continue;
    endif
    [want, host_error] = act (action, x, subscripts, value);
    [got, device_error] = act (action, gpuarray (x), placed, one_of ({value, gpuarray(value)}));
    if (! (strcmp (device_error, host_error) && isa (got, "gpuarray")
           && strcmp (class (gather (got)), class (want)) && isreal (got) == isreal (want)
           && isequal (gather (got), want)))
      error ("%s, seed %d:\n%s", action, seed,
             evalc ("x, placed, value, want, host_error, got, device_error"));
    endif
  endfor
endfunction

## After an error, the array is what is compared.
function [a, problem] = act (action, a, subscripts, value)
  problem = "";
  try
    switch (action)
      case "read"
        a = a(subscripts{:});
      case "write"
        a(subscripts{:}) = value;
      case "delete"
        a(subscripts{:}) = [];
    endswitch
  catch caught
    problem = ["[" caught.identifier "] " caught.message];
  end_try_catch
endfunction

function choice = one_of (choices)
  choice = choices{ceil (rand () * numel (choices))};
endfunction

function x = numbered (shape)
  x = reshape (full (1:prod (shape)), shape);
endfunction

function shape = draw_size ()
  shape = one_of ({[0 0], [1 1], [1 5], [6 1], [4 3], [3 5], [4 4], [3 2 4], [2 3 2], [1 1 4], ...
                   [0 3], [2 0], [1 0], [2 1 3], [2 2 1 3], [5 8]});
endfunction

function [subscripts, placed, counts] = draw_subscripts (shape, action)
  n = one_of ({1, 1, 2, 2, numel(shape), numel(shape), numel(shape) + 1});
  lengths = [shape, ones(1, n)];
  lengths(n) = prod (lengths(n:end));
  specific = ceil (rand () * n);
  subscripts = placed = cell (1, n);
  counts = ones (1, max (n, 2));
  for k = 1:n
    s = draw_subscript (lengths(k) + 2 * (rand () < merge (strcmp (action, "write"), 0.2, 0.05)));
    if (strcmp (action, "delete") && k != specific && rand () < 0.9)
      s = ":";
    endif
    subscripts{k} = placed{k} = s;
    if (ischar (s))
      counts(k) = lengths(k);
    else
      counts(k) = merge (islogical (s), nnz (s), numel (s));
      if (rand () < 0.4)
        placed{k} = gpuarray (s);
        subscripts{k} = gather (placed{k});
      endif
    endif
  endfor
endfunction

function s = draw_subscript (len)
  places = @(varargin) ceil (rand (varargin{:}) * max (len, 1));
  switch (ceil (rand () * 16))
    case {1, 2, 3}
      s = ":";
    case {4, 5}
      s = places ();
    case 6
      s = places ():len;
    case 7
      s = places ():one_of ({-2, -1, 2}):places ();
    case {8, 9}
      s = places (one_of ({[1 2], [1 4], [3 1], [2 2], [1 1 3]}));
    case 10
      s = one_of ({@int32, @single, @uint8}) (places (1, 3));
    case {11, 12}
      s = rand (one_of ({[1 len], [len 1]})) < 0.5;
    case 13
      s = rand (one_of ({[1 1], [2 2], [1, len + 1], [1, max(len - 1, 0)]})) < 0.5;
    case 14
      s = one_of ({zeros(0, 0), zeros(1, 0), zeros(0, 2), false(0, 0), 1:0});
    case 15
      [~, s] = sort (rand (1, len));
    case 16
      s = one_of ({1, [1 1], true, 1:len, 0, [1 -1], 1.5, [1 NaN], 0:2, int8(-3)});
  endswitch
endfunction

function value = draw_value (counts, x, types)
  shape = one_of ({[1 1], [1 1], counts, counts, counts, counts, [1, prod(counts)], ...
                   [counts(counts != 1), 1, 1], [1, counts], [2 3], [0 2]});
  value = 50 + numbered (shape);
  ## Octave has no rule for some values that are written to a scalar of another class.
  value = merge (isscalar (x), cast (value, class (x)), one_of (types) (value));
endfunction

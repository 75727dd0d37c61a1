## Y = draw_integers (CALLER, ARGUMENTS)
##
## cp.random.randint, which is exact over all 64 bits.

function y = draw_integers (caller, given)
  [low, high, asked, dtype, endpoint] = read_keywords (caller, given, "low", [], "high", [],
                                                       "size", [], "dtype", "int64",
                                                       "endpoint", false);
  if (is_none (low))
    error ('cp.%s: needs "low"', caller);
  elseif (any (dtype(1) == "fc"))
    error ('cp.%s: "dtype" must be bool or an integer type', caller);
  elseif (is_none (high))
    [low, high] = deal (0, low);
  endif
  [shape, bounds] = random_parameters (caller, asked, {low, high});
  [low, high] = deal (fix (bounds{1} + 0), fix (bounds{2} + 0));
  [least, greatest] = deal (0, 1);
  if (! strcmp (dtype, "bool"))
    [least, greatest] = deal (intmin (dtype), intmax (dtype));
  endif

  wide = {@int64, @uint64}{1 + strcmp (dtype, "uint64")};
  if (endpoint)
    [top, ordered, fits] = deal (wide (high), low <= high, high <= greatest);
  else
    top = wide (high) - (high <= wide (Inf));
    ordered = low < high;
    if (isinteger (high))
      fits = high - 1 <= greatest;
    else
      fits = double (high) <= double (greatest) + 1;
    endif
  endif
  if (prod (shape) > 0 && ! all (ordered(:)))
    error ('cp.%s: there is no integer between "low" and "high"', caller);
  elseif (prod (shape) > 0 && ! all ((fits & low >= least)(:)))
    error ("cp.%s: the bounds do not fit %s", caller, dtype);
  endif

  uses_curand = isscalar (top) && prod (shape) > 0 && __cpgpu__ ("curand_bits");
  if (uses_curand && isfloat (high))
    ## Octave 7 finds 2^63 no greater than intmax, which leaves the range one short.  Elsewhere that
    ## stays, since the seeded numbers depend on the range.
    top += high >= double (wide (Inf));
  endif

  ## NumPy's int64 wraps, so it serves for unsigned arithmetic too.
  wrapping = @(x) __cpgpu_numpy__ (x, shape(1, 1:end * ! isscalar (x)), "int64");
  low = wrapping (wide (low));
  counts = wrapping (top) - low + 1;
  if (uses_curand && counts.ndim == 0)
    greatest = gather (cp.astype (counts - 1, "uint64"));
    y = __cpgpu_numpy__ (from_curand (greatest, prod (shape)), prod (shape), "int64");
    y = cp.reshape (y, shape);
  else
    counts = __cpgpu_plain__ (cp.broadcast_to (counts, shape));
    y = __cpgpu_numpy__ (__cpgpu__ ("random_below", counts), shape, "int64");
  endif
  y = cp.astype (y + low, dtype);
endfunction

## COUNT numbers from 0 to GREATEST, using up just the words of cuRAND's that CuPy does.  That
## depends on how many are refused, so unless the range is a power of two, this waits.
function x = from_curand (greatest, count)
  if (greatest == 0)
    x = zeros (count, 1, "gpuArray");
    return;
  endif
  type = merge (greatest <= intmax ("uint32"), "uint32", "uint64");
  greatest = cast (greatest, type);
  x = __cpgpu__ ("curand_bits", count, type);
  if (greatest == intmax (type) || bitand (greatest, greatest + 1) == 0)
    x = bitand (x, greatest);
    return;
  endif
  limit = intmax (type) - mod (intmax (type) - greatest, greatest + 1);
  refused = find (x > limit);
  while (! isempty (refused))
    spare = __cpgpu__ ("curand_bits", max (2 * numel (refused), 1024), type);
    taken = find (spare <= limit, numel (refused));
    x(refused(1:numel (taken))) = spare(taken);
    refused = refused(numel (taken) + 1:end);
  endwhile
  x = mod (x, greatest + 1);
endfunction

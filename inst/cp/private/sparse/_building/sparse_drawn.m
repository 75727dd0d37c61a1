## A = sparse_drawn (NAME, SHAPE, DENSITY, FORMAT, DTYPE, SOURCE, SAMPLER)
##
## cupyx.scipy.sparse.random, rand or random_array.

function a = sparse_drawn (name, shape, density, format, dtype, source, sampler = [])
  caller = ["cupyx.scipy.sparse." name];
  shape = sparse_shape (caller, shape);
  density = gather (density);
  if (! (isnumeric (density) && isreal (density) && isscalar (density) && density >= 0
         && density <= 1))
    error ('%s: "density" must be from 0 to 1', caller);
  elseif (! (is_none (sampler) || is_function_handle (sampler)))
    error ("%s: the sampler of the data must be a function handle", caller);
  elseif (is_none (source))
    source = struct ("integers", @(varargin) cp.random.integers (varargin{:}),
                     "permutation", @(x) cp.random.permutation (x),
                     "random", @(varargin) cp.random.random (varargin{:}));
  elseif (isnumeric (source))
    source = cp.random.default_rng (source);
  elseif (! isa (source, "__cpgpu_objects__.generator"))
    error ("%s: the source must be a seed, or a generator from cp.random.default_rng", caller);
  endif
  count = roundb (double (density) * prod (shape));
  places = distinct_places (source, prod (shape), count);
  if (! is_none (sampler))
    values = cp.reshape (sampler (count), count);
  elseif (dtype(1) == "c")
    values = source.random (count) + 1i .* source.random (count);
  else
    values = source.random (count);
  endif
  values = cp.astype (values, sparse_dtype (dtype));
  m = sparse_state (__cpgpu__ ("matrix_from_rising", shape(1), shape(2), places, values),
                    values.dtype, "coo", strcmp (name, "random_array"));
  a = sparse_object (sparse_as (caller, m, format, dtype));
endfunction

## COUNT of the numbers below TOTAL, rising, where every choice is as likely.
function places = distinct_places (source, total, count)
  places = iota (total * (count > total / 4));
  while (places.size < count)
    more = source.integers (0, total, ceil (1.2 * (count - places.size)) + 16);
    places = cp.unique (cp.concatenate ({places, more}));
  endwhile
  if (places.size > count)
    places = cp.sort (source.permutation (places)(cp.slice (count)));
  endif
endfunction

## Y = cp.random.choice (A, "size", SIZE, "replace", true, "p", P, "axis", 0)
##
## A random sample of shape SIZE from the entries of A along an axis, or if A is
## a number, from 0 to A - 1.  P has the chance of each entry, and sums to 1; by
## default all are alike.  Unless "replace" is true, none is taken twice.
## Its order is random, whatever "shuffle" says.
##
## Example:
##   cp.random.choice ([10 20 30], 5, "p", [0.8 0.1 0.1])

function y = choice (varargin)
  name = "random.choice";
  [a, asked, replace, chances, axis] = read_keywords (name, varargin, "a", {}, "size", [],
                                                      "replace", true, "p", [], "axis", 0,
                                                      "shuffle", true);
  if (iscell (a))
    error ('cp.%s: needs "a"', name);
  endif
  shape = whole_numbers (name, '"size"', asked, 0);
  count = prod (shape);
  is_count = cp.ndim (a) == 0;
  if (is_count)
    population = whole_numbers (name, "A", a, 0, 1);
  else
    a = cp.asarray (a);
    axis = __cpgpu_axes__ (name, whole_numbers (name, '"axis"', axis, -Inf, 1), a.ndim);
    population = a.shape(axis + 1);
  endif
  if (count > population && (population == 0 || ! replace))
    error ("cp.%s: cannot take %d from a population of %d", name, count, population);
  endif

  if (! is_none (chances))
    places = weighted (checked (chances, population), count, replace);
  elseif (count == 0)
    places = zeros (0, 1, "gpuArray");
  elseif (replace)
    places = __cpgpu_plain__ (cp.random.randint (population, "size", count));
  else
    places = __cpgpu__ ("random_places", population, count);
  endif
  if (__cpgpu__ ("curand_bits"))
    y = cp.reshape (__cpgpu_numpy__ (places, count, "int64"), shape);
  else
    y = __cpgpu_numpy__ (places, shape, "int64");
  endif
  if (! is_count)
    y = a(repmat ({":"}, 1, axis){:}, y);
  endif
endfunction

function p = checked (chances, population)
  chances = cp.asarray (chances);
  if (chances.ndim > 1 || chances.size != population || iscomplex (chances))
    error ('cp.random.choice: "p" must be a real vector of length %d', population);
  endif
  precision = eps ();
  if (isfloat (chances))
    precision = double (cp.finfo (chances.dtype).eps);
  endif
  p = double (__cpgpu_plain__ (chances));
  if (! (all (p >= 0) & abs (sum (p) - 1) <= sqrt (precision)))
    error ('cp.random.choice: "p" must not be negative or NaN, and must sum to 1');
  endif
endfunction

function places = weighted (p, count, replace)
  if (replace)
    ## A parallel sum may round differently past a chance of zero, which must stay impossible.
    bounds = cummax (cumsum (p) .* (p > 0));
    places = lookup (bounds / bounds(end), __cpgpu_plain__ (cp.random.random (count)));
  elseif (nnz (p) < count)
    error ('cp.random.choice: "p" has fewer than %d entries that are not zero', count);
  else
    ## The order in which exponential clocks ring is that of drawing one by one.
    times = __cpgpu_plain__ (cp.random.standard_exponential (numel (p)));
    [~, order] = sort (log (times) - log (p));
    places = order(1:count) - 1;
  endif
endfunction

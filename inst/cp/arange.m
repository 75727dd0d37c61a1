## A = cp.arange (STOP)
## A = cp.arange (START, STOP, STEP, "dtype", DTYPE)
##
## The numbers from START, in steps of STEP, up to but without STOP.  They are
## int64 if all three are whole, and otherwise float64.
##
## Example:
##   cp.arange (0, 1, 0.25)

function a = arange (varargin)
  [start, stop, step, dtype] = read_keywords ("arange", varargin, "start", [], "stop", [],
                                              "step", 1, "dtype", "");
  if (is_none (stop))
    [start, stop] = deal (0, start);
  elseif (is_none (start))
    start = 0;
  endif
  if (is_none (step))
    step = 1;
  endif
  bounds = {start, stop, step};
  if (! all (cellfun (@(x) isscalar (x) && isreal (x) && ! ischar (x), bounds)))
    error ("cp.arange: the start, stop and step must be real numbers");
  endif
  own = cp.result_type ("int64", bounds{:});
  if (isempty (dtype))
    dtype = own;
  endif
  exact = merge (own(1) == "i", @int64, @double);
  bounds = cellfun (@(x) exact (gather (x)), bounds, "UniformOutput", false);
  [start, stop, step] = bounds{:};
  count = ceil (double (stop - start) / double (step));
  if (! (abs (count) < flintmax ()))
    error ("cp.arange: the step must not be zero, and the length must be finite");
  endif
  count = max (count, isinf (step) && sign (stop - start) == sign (step));
  if (dtype(1) == "b" && count > 2)
    error ("cp.arange: a range of bools has at most 2 elements");
  endif

  ## NumPy takes the step from the first two elements, once they have the dtype.
  working = merge (any (strcmp (dtype, {"float16", "bool"})), "float32", dtype);
  element = @(x) cp.astype (cp.asarray (x, "dtype", dtype), working);
  a = cp.astype (iota (count), working);
  if (count == 1)
    a = cp.ravel (element (start));
  elseif (count > 1 && (start != 0 || step != 1))
    a = element (start) + a .* (element (start + step) - element (start));
  endif
  a = cp.astype (a, dtype);
endfunction

## Y = cp.clip (X, MIN, MAX)
##
## Bring each element into the interval from MIN to MAX.  Either may be [] or
## left out, and all three broadcast.  NaN spreads.  By keyword they are "min" and
## "max", or "a_min" and "a_max".  It takes "dtype".
##
## Example:
##   cp.clip ([-1 0.5 2], 0, 1)

function y = clip (x, varargin)
  for k = find (strcmp (varargin, "a_min") | strcmp (varargin, "a_max"))
    varargin{k} = varargin{k}(3:end);
  endfor
  [lowest, highest, dtype] = read_keywords ("clip", varargin, "min", [], "max", [], "dtype", "");
  y = cp.asarray (x);
  bounds = {lowest, highest};
  given = ! cellfun (@(bound) ! isgpuarray (bound) && size_equal (bound, []), bounds);
  options = {"dtype", dtype}(1:2 * ! isempty (dtype));
  if (isempty (dtype))
    dtype = cp.result_type (y, bounds{given});
  elseif (! cp.can_cast (y, dtype, "same_kind"))
    error ("cp.clip: cannot cast %s to %s", y.dtype, dtype);
  endif
  y = cp.astype (y, dtype);
  if (isinteger (y))
    ## A scalar past the dtype's range is no bound, and no error.
    limits = cp.iinfo (y);
    is_scalar = @(bound) ! isgpuarray (bound) && isscalar (bound);
    given &= ! [is_scalar(lowest) && lowest < limits.min, is_scalar(highest) && highest > limits.max];
  endif
  if (given(1))
    y = cp.maximum (y, lowest, options{:});
  endif
  if (given(2))
    y = cp.minimum (y, highest, options{:});
  endif
endfunction

## Y = ufunc_reduce (NAME, A, "axis", 0, "dtype", DTYPE, "keepdims", false, "initial", X,
##                   "where", MASK)
##
## cp.NAME.reduce.

function y = ufunc_reduce (name, varargin)
  caller = [name, ".reduce"];
  [a, axis, dtype, keepdims, initial, mask] = read_keywords (caller, varargin, "array", [],
    "axis", 0, "dtype", "", "keepdims", false, "initial", [], "where", []);
  a = ufunc_lanes (caller, name, a, dtype);
  if (a.ndim == 0 && (isequal (axis, 0) || isequal (axis, -1)))
    axis = [];
  endif
  axes = reduced_axes (caller, a, axis);
  keywords = {"axis", axes, "keepdims", keepdims, "initial", initial, "where", mask};
  switch (name)
    case {"add", "multiply"}
      y = feval (merge (name(1) == "a", "cp.sum", "cp.prod"), a, "dtype", a.dtype, keywords{:});
    case {"maximum", "minimum"}
      y = feval (["cp.", name(1:3)], a, keywords{:});
    otherwise
      y = folded (caller, ufunc_traits (name), a, axes, initial, mask);
      if (keepdims)
        y = cp.expand_dims (y, axes);
      endif
  endswitch
endfunction

function y = folded (caller, traits, a, axes, initial, mask)
  if (numel (axes) > 1 && ! traits.is_associative)
    error ("cp.%s: the order matters, so there can be only one axis", caller);
  elseif (! (is_none (mask) || islogical (mask)))
    error ('cp.%s: "where" must be of bools', caller);
  endif
  shape = a.shape;
  n = prod (shape(axes + 1));
  shape(axes + 1) = [];
  as_lanes = @(x) cp.reshape (axes_last (cp.broadcast_to (x, a.shape), axes), [shape, n]);
  lanes = as_lanes (a);
  if (! is_none (initial))
    y = cp.broadcast_to (cp.asarray (initial, a.dtype), shape);
  elseif (! isempty (traits.identity))
    y = cp.broadcast_to (cp.astype (traits.identity, a.dtype), shape);
  elseif (n == 0 || ! is_none (mask))
    error ('cp.%s: with no elements, or with "where", it needs "initial"', caller);
  else
    [y, lanes] = deal (lanes("..., 0"), lanes("..., 1:"));
    n -= 1;
  endif
  is_masked = ! is_none (mask);
  if (is_masked)
    mask = as_lanes (mask);
  endif

  if (traits.is_associative && (! is_masked || ! isempty (traits.identity)))
    if (is_masked)
      lanes = cp.where (mask, lanes, cp.astype (traits.identity, a.dtype));
    endif
    ## Each pass halves the lanes, and an odd element goes into the result.
    while (n > 0)
      if (mod (n, 2))
        y = traits.apply (y, lanes("...", n - 1));
      endif
      n = floor (n / 2);
      lanes = traits.apply (lanes("...", cp.slice (n)), lanes("...", cp.slice (n, 2 * n)));
    endwhile
    return;
  endif
  for k = 0:n - 1
    next = traits.apply (y, lanes("...", k));
    if (is_masked)
      next = cp.where (mask("...", k), next, y);
    endif
    y = next;
  endfor
endfunction

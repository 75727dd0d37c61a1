## [G0, G1, ...] = cp.gradient (F, SPACING..., "axis", AXES, "edge_order", 1)
##
## The derivative of F along each of AXES, or of all, by central differences, and
## at the ends by one-sided ones of order 1 or 2.  SPACING is one step for all the
## axes, or for each a step or a vector of coordinates.
##
## Example:
##   [down, across] = cp.gradient ([1 2 6; 3 4 5], 2, [0 1 3])

function varargout = gradient (f, varargin)
  count = find ([cellfun("ischar", varargin), true], 1) - 1;
  [axes, order] = read_keywords ("gradient", varargin(count + 1:end), "axis", [], "edge_order", 1);
  order = one_number ("gradient", '"edge_order"', order, 1);
  f = cp.asarray (f);
  axes = reduced_axes ("gradient", f, axes);
  spacings = varargin(1:count);
  if (count == 0 || (count == 1 && cp.ndim (spacings{1}) == 0))
    spacings = repmat ([spacings, {1}](1), size (axes));
  endif
  if (numel (spacings) != numel (axes))
    error ("cp.gradient: give one step, or a spacing for each of the %d axes", numel (axes));
  elseif (order > 2)
    error ('cp.gradient: "edge_order" must be 1 or 2');
  elseif (any (f.shape(axes + 1) <= order))
    error ("cp.gradient: each axis needs at least %d elements", order + 1);
  elseif (isinteger (f))
    f = cp.astype (f, "float64");
  endif
  varargout = cell (size (axes));
  for k = 1:min (numel (axes), max (nargout, 1))
    at = @(slice) index_along (f, axes(k), slice);
    steps = steps_of (spacings{k}, f.shape(axes(k) + 1));
    if (numel (steps) == 1)
      parts = evenly (at, steps, order);
    else
      parts = unevenly (at, @(slice) along_axis (steps(slice), axes(k), f.ndim), order);
    endif
    varargout{k} = cp.concatenate (parts, axes(k), cp.result_type (f, 0.5), "casting", "unsafe");
  endfor
endfunction

## One step if they are all the same.
function steps = steps_of (spacing, n)
  steps = spacing;
  if (isgpuarray (spacing) || ! isscalar (spacing))
    steps = with_rank ("gradient", spacing, 0, 1);
    if (steps.ndim == 0)
      return;
    elseif (steps.size != n)
      error ("cp.gradient: %d coordinates do not match an axis of length %d", steps.size, n);
    endif
    steps = cp.diff (cp.astype (steps, cp.result_type (steps, 0.5)));
    if (cp.all (steps == steps(0)))
      steps = steps(0);
    endif
  endif
endfunction

function parts = evenly (at, h, order)
  if (! isgpuarray (h))
    h = double (h);
  endif
  if (order == 1)
    first = (at ("1:2") - at (":1")) ./ h;
    last = (at ("-1:") - at ("-2:-1")) ./ h;
  else
    first = -1.5 ./ h .* at (":1") + 2 ./ h .* at ("1:2") + -0.5 ./ h .* at ("2:3");
    last = 0.5 ./ h .* at ("-3:-2") + -2 ./ h .* at ("-2:-1") + 1.5 ./ h .* at ("-1:");
  endif
  parts = {first, (at ("2:") - at (":-2")) ./ (2 .* h), last};
endfunction

## The slopes of the parabola through each three neighbours, which are P and Q apart.
function parts = unevenly (at, step, order)
  [p, q] = deal (step (":-1"), step ("1:"));
  middle = (-q ./ (p .* (p + q)) .* at (":-2") + (q - p) ./ (p .* q) .* at ("1:-1")
            + p ./ (q .* (p + q)) .* at ("2:"));
  if (order == 1)
    first = (at ("1:2") - at (":1")) ./ step (":1");
    last = (at ("-1:") - at ("-2:-1")) ./ step ("-1:");
  else
    [p, q] = deal (step (":1"), step ("1:2"));
    first = (-(2 .* p + q) ./ (p .* (p + q)) .* at (":1") + (p + q) ./ (p .* q) .* at ("1:2")
             - p ./ (q .* (p + q)) .* at ("2:3"));
    [p, q] = deal (step ("-2:-1"), step ("-1:"));
    last = (q ./ (p .* (p + q)) .* at ("-3:-2") - (p + q) ./ (p .* q) .* at ("-2:-1")
            + (2 .* q + p) ./ (q .* (p + q)) .* at ("-1:"));
  endif
  parts = {first, middle, last};
endfunction

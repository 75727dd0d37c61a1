## YI = spline (X, Y, XI)
## PP = spline (X, Y)
##
## Interpolate with a cubic spline, as Octave's spline does.  If Y has two values
## more than X, the first and the last are the slopes at the ends.  Any of the
## arguments may be a gpuarray.
##
## Example:
##   spline (1:4, gpuarray ([1 8 27 64]), [1.5 2.5])

function result = spline (varargin)
  result = fit_and_evaluate ("spline", @fit, varargin);
endfunction

function pp = fit (x, y)
  pp = [];
  x = x(:);
  n = numel (x);
  counts = [n, n + 2];
  if (ismatrix (y) && ! any (columns (y) == counts))
    y = y.';
  endif
  if (! any (size (y)(end) == counts))
    return;
  endif
  value_shape = size (y)(1:end-1);
  y = reshape (y, prod (value_shape), []).';
  for k = find (gather (any (isnan (y), 1)))
    missing = isnan (y(:,k));
    y(missing,k) = spline (x(! missing), y(! missing,k), x(missing));
  endfor

  end_slopes = {};
  if (rows (y) > n)
    end_slopes = {y(1,:), y(end,:)};
    y = y(2:end-1,:);
  endif
  if (! issorted (x))
    [x, order] = sort (x);
    y = y(order,:);
  endif

  if (! isempty (end_slopes))
    terms = clamped (diff (x), y, end_slopes{:});
  elseif (n == 2)
    terms = {diff(y) / diff(x), y(1,:)};
  elseif (n == 3)
    terms = parabola (x, y);
    x = x([1, 3]);
  else
    terms = cubics (diff (x), y, not_a_knot (diff (x), y));
  endif
  terms = cellfun (@(term) term.'(:), terms, "uniformoutput", false);
  pp = mkpp (x, [terms{:}], value_shape);
endfunction

## Below, H holds the widths of the pieces, and each column of Y is one curve.  BEND
## is half the second derivative at each node.  Terms come highest power first.

function terms = cubics (h, y, bend)
  left = bend(1:end-1,:);
  terms = {diff(bend) ./ (3 * h), left, diff(y) ./ h - h / 3 .* (bend(2:end,:) + 2 * left), ...
           y(1:end-1,:)};
endfunction

function terms = parabola (x, y)
  near = x(2) - x(1);
  far = x(3) - x(1);
  gap = x(3) - x(2);
  rise = y(2,:) - y(1,:);
  fall = y(1,:) - y(3,:);
  terms = {-(fall / (far * gap)) - rise / (near * gap), ...
           rise * far / (near * gap) + fall * near / (far * gap), y(1,:)};
endfunction

function terms = clamped (h, y, first_slope, last_slope)
  turns = diff ([first_slope; diff(y) ./ h; last_slope]);
  before = [0; h];
  after = [h; 0];
  terms = cubics (h, y, solve ([before, 2 * (before + after), after], 3 * turns));
endfunction

## The first two pieces are one cubic, and so are the last two.  That gives the
## bends at the ends from their neighbours, and leaves a system for the others.
function bend = not_a_knot (h, y)
  rises = diff (y);
  m = rows (h);
  first = 3 / (h(1) + h(2)) * (rises(2,:) - h(2) / h(1) * rises(1,:));
  last = 3 / (h(m) + h(m-1)) * (h(m-1) / h(m) * rises(m,:) - rises(m-1,:));
  turns = 3 * rises(3:m-1,:) ./ h(3:m-1,:) - 3 * rises(2:m-2,:) ./ h(2:m-2,:);
  before = h(2:m-2,:);
  after = h(3:m-1,:);
  bands = [0, h(1) + 2 * h(2), h(2) - h(1)
           before, 2 * (before + after), after
           h(m-1) - h(m), 2 * h(m-1) + h(m), 0];
  bend = solve (bands, [first; turns; last]);
  bend = [double(bend(1,:) + h(1) / h(2) * (bend(1,:) - bend(2,:)))
          bend
          double(bend(end,:) + h(m) / h(m-1) * (bend(end,:) - bend(end-1,:)))];
endfunction

function unknowns = solve (bands, right)
  if (iscomplex (right))
    unknowns = solve (bands, real (right)) + 1i * solve (bands, imag (right));
  else
    right = double (right);
    ## The solver works in chunks, so an Inf or NaN would not reach the whole curve.
    unknowns = __cpgpu__ ("solve_tridiagonal", double (bands), right) + sum (0 * right, 1);
  endif
endfunction

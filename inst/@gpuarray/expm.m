## R = expm (A)
##
## The exponential of a square matrix, by scaling, a Taylor polynomial and
## squaring.
##
## Example:
##   expm (gpuarray ([0 1; -1 0]))

function r = expm (a)
  if (! isnumeric (a) || ! issquare (a))
    r = __cpgpu_fallback__ ("expm", a);
  elseif (isempty (a))
    r = a;
  elseif (is_diagonal (a) && (is_compact_diagonal (a) || ! __cpgpu_tape__ ("traced", a)))
    ## The zeros of a full matrix have gradients too.
    r = diag (exp (diag (a)));
  elseif (! isfloat (a))
    r = __cpgpu_fallback__ ("expm", a);
  else
    r = exponential (full (a));
  endif
endfunction

function r = exponential (a)
  n = rows (a);
  identity = eye (n, "like", real (a));
  a(a == -Inf) = -realmax ();
  ## Taking out a decay could make what is left overflow.
  shift = gather (__cpgpu_tape__ ("stop", sum (diag (a)) / n));
  shift = merge (real (shift) > 0, shift, 0);
  [a, scales] = balanced (a - shift * identity);
  [~, squarings] = log2 (gather (__cpgpu_tape__ ("stop", norm (a, Inf))));
  squarings = min (max (double (squarings), 0), 1023);

  r = taylor (a * 2 ^ -squarings, identity);
  for k = 1:squarings
    r *= r;
  endfor
  r = (scales .* r ./ scales') * exp (shift);
endfunction

## The polynomial of degree 19, which is exact to rounding while the norm is below 1.
## As one in the fourth power it takes seven products, and no solve.
function r = taylor (a, identity)
  c = 1 ./ cumprod ([1, 1:19]);
  square = a * a;
  cube = square * a;
  fourth = square * square;
  r = 0;
  for k = 17:-4:1
    if (k < 17)
      r *= fourth;
    endif
    r = r + c(k + 3) * cube + c(k + 2) * square + c(k + 1) * a + c(k) * identity;
  endfor
endfunction

## A similar matrix of smaller norm, which needs fewer squarings.  All rows move
## at once, so each goes half the way to the length of its column.  Powers of
## two add no rounding.
function [a, scales] = balanced (a)
  scales = 1;
  scaled = a;
  for sweep = 1:16
    steps = round (log2 (sum (abs (scaled), 2) ./ sum (abs (scaled), 1)') / 4);
    steps(! isfinite (steps)) = 0;
    if (! any (steps))
      break;
    endif
    scales = scales .* 2 .^ steps;
    scaled = a .* scales' ./ scales;
  endfor
  if (sweep > 1 && norm (scaled, Inf) < norm (a, Inf))
    a = scaled;
  else
    scales = 1;
  endif
endfunction

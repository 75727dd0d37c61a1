## [Q, R] = cp.linalg.qr (A, "mode", "reduced")
## R = cp.linalg.qr (A, "mode", "r")
## [H, TAU] = cp.linalg.qr (A, "mode", "raw")
##
## Factor each M by N matrix in the last two axes as Q * R, where Q has
## orthonormal columns and R is upper triangular.  Q has min (M, N) columns, or
## M in the mode "complete".  H is the transpose of R with Householder's vectors
## below its diagonal, and TAU has their scales, as LAPACK leaves them.
##
## Example:
##   [q, r] = cp.linalg.qr ([1 2; 3 4; 5 6])

function [q, r] = qr (a, varargin)
  mode = read_keywords ("linalg.qr", varargin, "mode", "reduced");
  one_of ("linalg.qr", "mode", mode, {"reduced", "complete", "r", "raw"});
  if (nargout > 1 && strcmp (mode, "r"))
    error ('cp.linalg.qr: there is one output in the mode "r"');
  endif
  [pages, stack, dtype] = as_pages ("linalg.qr", a);
  [m, n, count] = size (pages);
  inner = merge (strcmp (mode, "complete"), m, min (m, n));
  if (strcmp (mode, "raw"))
    [h, scales] = reflectors (pages);
    [q, r] = deal (as_stack (h, stack, [m, n], dtype).mT, as_stack (scales, stack, inner, dtype));
    return;
  endif
  ## Pages too large for the device's own kernel are otherwise factored one at a time.
  if (isempty (pages) || (count > 4 * min (m, n) && m * (n + inner) > 2800))
    [q, r] = column_by_column (pages, inner);
  else
    [q, r] = __cpgpu__ ("page_qr", pages, inner < m);
  endif
  q = as_stack (q, stack, [m, inner], dtype);
  r = as_stack (r, stack, [inner, n], dtype);
  if (strcmp (mode, "r"))
    q = r;
  endif
endfunction

## Householder's method, with the signs that LAPACK chooses.
function [q, r] = column_by_column (rest, inner)
  [m, n, count] = size (rest);
  r = zeros (inner, n, count, "like", rest);
  q = zeros (m, inner, count, "like", rest) + ((gpuarray (1):m).' == (gpuarray (1):inner));
  steps = min (m, n) * (count > 0);
  [vectors, scales] = deal (cell (1, steps));
  for k = 1:steps
    [vectors{k}, scales{k}, diagonal] = reflector (rest(:, 1, :));
    rest = reflected (rest(:, 2:end, :), vectors{k}, conj (scales{k}));
    r(k, k:end, :) = [diagonal, rest(1, :, :)];
    rest = rest(2:end, :, :);
  endfor
  for k = steps:-1:1
    q(k:end, :, :) = reflected (q(k:end, :, :), vectors{k}, scales{k});
  endfor
endfunction

function [h, scales] = reflectors (rest)
  [m, n, count] = size (rest);
  h = rest;
  scales = zeros (min (m, n), 1, count, "like", rest);
  for k = 1:min (m, n) * (count > 0)
    [vector, scale, diagonal] = reflector (rest(:, 1, :));
    rest = reflected (rest(:, 2:end, :), vector, conj (scale));
    h(k:end, k, :) = vector;
    h(k, k:end, :) = [diagonal, rest(1, :, :)];
    scales(k, 1, :) = scale;
    rest = rest(2:end, :, :);
  endfor
endfunction

function [vector, scale, diagonal] = reflector (x)
  [head, tail] = deal (x(1, 1, :), x(2:end, 1, :));
  magnitude = reshape (norm (x(:, :), "columns"), size (head));
  settled = all (tail == 0, 1) & imag (head) == 0;
  diagonal = merge (settled, head, merge (signbit (real (head)) != 0, magnitude, -magnitude));
  ## A settled column has zeros for both quotients, so its divisors need only not be zero.
  scale = (diagonal - head) ./ (diagonal + (diagonal == 0));
  vector = [ones(size (head), "like", head); tail ./ (head - diagonal + settled)];
endfunction

function x = reflected (x, vector, scale)
  x -= vector .* (scale .* sum (conj (vector) .* x, 1));
endfunction

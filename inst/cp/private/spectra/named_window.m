## W = named_window (CALLER, WINDOW, COUNT, PERIODIC)
##
## A column of COUNT points of one of SciPy's windows: a name, a cell of a name and
## parameters, or Kaiser's beta.  A long one is computed on the device.

function w = named_window (caller, window, count, periodic)
  if (isnumeric (window) && isscalar (window))
    window = {"kaiser", window};
  elseif (ischar (window))
    window = {window};
  endif
  if (! (iscell (window) && ! isempty (window) && ischar (window{1}) && isrow (window{1})))
    error ('%s: "window" must be a name, a cell of a name and its parameters, or a number', caller);
  endif
  [name, suffix] = regexp (window{1}, '_(symmetric|periodic)$', "split", "match");
  if (! isempty (suffix))
    periodic = suffix{1}(2) == "p";
  endif
  [profile, parameters] = find_window (caller, name{1}, window(2:end));

  ## A periodic window is the symmetric one of a point more, without that point.
  m = count + periodic;
  if (any (strcmp (name{1}, {"kaiser_bessel_derived", "kaiser bessel derived", "kbd"}))
      && (periodic || rem (count, 2)))
    error ('%s: the window "%s" must be symmetric, and of an even length', caller, name{1});
  elseif (any (strcmp (name{1}, {"exponential", "poisson"})) && ! periodic
          && ! isempty (parameters{1}))
    error ('%s: a symmetric window "%s" takes no center', caller, name{1});
  elseif (strcmp (name{1}, "dpss") && count > 1
          && ! (parameters{1} > 0 && parameters{1} < count / 2))
    error ('%s: the parameter of "dpss" must be positive, and below half the length', caller);
  elseif (count == 1)
    w = 1;
    return;
  endif
  u = 1 - m:2:2 * count - 1 - m;
  if (count > 4096)
    u = gpuarray (u);
  endif
  w = profile (u.' / (m - 1), m, parameters{:})(1:count);
endfunction

## A row has a window's names, the defaults of its parameters, and its values at the places U, from
## -1 to 1, of its M points.  A parameter that must be given has NaN.
function [profile, parameters] = find_window (caller, name, given)
  persistent table = {
    "hann han", {}, @(u, m) cosine_sum(u, [0.5 0.5])
    "hamming hamm ham", {}, @(u, m) cosine_sum(u, [0.54 0.46])
    "boxcar box ones rect rectangular", {}, @(u, m) 1 + 0 * u
    "blackman black blk", {}, @(u, m) cosine_sum(u, [0.42 0.5 0.08])
    "blackmanharris blackharr bkh", {}, @(u, m) cosine_sum(u, [0.35875 0.48829 0.14128 0.01168])
    "nuttall nutl nut", {}, @(u, m) cosine_sum(u, [0.3635819 0.4891775 0.1365995 0.0106411])
    "flattop flat flt", {}, ...
    @(u, m) cosine_sum(u, [0.21557895 0.41663158 0.277263158 0.083578947 0.006947368])
    "general_cosine", {NaN(1, 2)}, @(u, m, weights) cosine_sum(u, weights)
    "general_hamming", {NaN}, @(u, m, alpha) cosine_sum(u, [alpha, 1 - alpha])
    "bartlett bart brt", {}, @(u, m) 1 - abs(u)
    "triangle triang tri", {}, @(u, m) 1 - abs(u) * ((m - 1) / (m + rem(m, 2)))
    "barthann brthan bth", {}, @(u, m) 0.62 - 0.24 * abs(u) + 0.38 * cos(pi * u)
    "bohman bman bmn", {}, @(u, m) (1 - abs(u)) .* cos(pi * u) + sin(pi * (1 - abs(u))) / pi
    "cosine halfcosine", {}, @(u, m) cos(u * (pi / 2 * (m - 1) / m))
    "lanczos sinc", {}, @(u, m) sinc(u)
    "parzen parz par", {}, @parzen_window
    "tukey tuk", {0.5}, @tukey_window
    "kaiser ksr", {NaN}, @kaiser_window
    "gaussian gauss gss", {NaN}, @(u, m, sigma) exp(-(u * (m - 1) / sigma) .^ 2 / 8)
    "general_gaussian general_gauss ggs", {NaN, NaN}, ...
    @(u, m, p, sigma) exp(-abs(u * (m - 1) / (2 * sigma)) .^ (2 * p) / 2)
    "exponential poisson", {[], 1}, ...
    @(u, m, center, tau) exp(-abs((u + 1) * (m - 1) / 2 - [center, (m - 1) / 2](1)) / tau)
    "kaiser_bessel_derived kbd", {NaN}, @derived_window
    "taylor taylorwin", {4, 30, true}, @taylor_window
    "chebwin cheb", {NaN}, @chebyshev_window
    "dpss", {NaN}, @slepian_window
  };
  persistent names = cellfun (@strsplit, table(:, 1)', "UniformOutput", false);
  persistent row_of = repelem (1:rows (table), cellfun ("numel", names));
  row = row_of(strcmp (strrep (name, " ", "_"), [names{:}]));
  if (isempty (row))
    error ('%s: there is no window "%s"', caller, name);
  endif
  [parameters, profile] = table{row, 2:3};
  if (isempty (given) && isempty (parameters))
    return;
  endif
  fewest = nnz (cellfun (@(default) any (isnan (default)), parameters));
  if (numel (given) < fewest || numel (given) > numel (parameters))
    error ('%s: the window "%s" takes %s%d parameter%s, but has %d', caller, name,
           merge (fewest < numel (parameters), "at most ", ""), numel (parameters),
           merge (isscalar (parameters), "", "s"), numel (given));
  endif
  for k = 1:numel (given)
    if (numel (parameters{k}) > 1)
      parameters{k} = double (gather (signal_weights (caller, "the weights", given{k}))).';
    elseif (! (isempty (parameters{k}) && is_none (given{k})))
      parameters{k} = signal_real (caller, "a window's parameter", given{k});
    endif
  endfor
endfunction

function w = cosine_sum (u, weights)
  w = weights(1) + 0 * u;
  for k = 2:numel (weights)
    w += weights(k) * cos (((k - 1) * pi) * u);
  endfor
endfunction

function w = parzen_window (u, m)
  r = abs (u) * ((m - 1) / m);
  w = merge (abs (u) <= 0.5, 1 - 6 * r .^ 2 .* (1 - r), 2 * (1 - r) .^ 3);
endfunction

function w = tukey_window (u, m, alpha)
  w = 1 + 0 * u;
  if (alpha > 0)
    w = 0.5 - 0.5 * cos (pi * min ((1 - abs (u)) / min (alpha, 1), 1));
  endif
endfunction

function w = kaiser_window (u, m, beta)
  w = real (besseli (0, abs (beta) * sqrt (abs ((1 - u) .* (1 + u))))) / besseli (0, abs (beta));
endfunction

function w = derived_window (u, m, beta)
  total = cumsum (kaiser_window ((-m / 2:2:m / 2).' / (m / 2), m, beta));
  w = sqrt (total([1:m / 2, m / 2:-1:1]) / total(end));
endfunction

function w = taylor_window (u, m, lobes, level, normalizes)
  k = 1:lobes - 1;
  a = acosh (10 ^ (level / 20)) / pi;
  nulls = lobes ^ 2 * (a ^ 2 + (k.' - 0.5) .^ 2) / (a ^ 2 + (lobes - 0.5) ^ 2);
  others = 1 - (k ./ k.') .^ 2 + (k == k.');
  weights = [1, (-1) .^ (k + 1) .* prod(1 - k .^ 2 ./ nulls, 1) ./ prod(others, 1)];
  w = cosine_sum (u * ((m - 1) / m), weights) / merge (normalizes != 0, sum (weights), 1);
endfunction

## Its spectrum is a Chebyshev polynomial, delayed to the middle.
function w = chebyshev_window (u, m, level)
  k = (0:m - 1).';
  x = cosh (acosh (10 ^ (abs (level) / 20)) / (m - 1)) * cos (pi * k / m);
  spectrum = real (cosh ((m - 1) * acosh (abs (x)))) .* (1 - 2 * (x < 0 & rem (m, 2) == 0));
  w = real (ifft (spectrum .* (-1) .^ k .* exp (1i * pi * k / m)));
  w = (w + flipud (w)) / 2;
  w /= max (w);
endfunction

## The leading eigenvector of a tridiagonal matrix.  Inverse iteration keeps to it if the shift is
## above every eigenvalue, and for a positive vector W the largest of A * W ./ W always is.
function w = slepian_window (u, m, bandwidth)
  k = (0:m - 1).';
  beside = k .* (m - k) / 2;
  diagonal = ((m - 1) / 2 - k) .^ 2 * cos (2 * pi * bandwidth / m);
  A = spdiags ([[beside(2:end); 0], diagonal, beside], -1:1, m, m);
  w = ones (m, 1);
  for step = 1:100
    shift = max ((A * w) ./ w) + 16 * eps * m ^ 2;
    next = max ((shift * speye (m) - A) \ w, realmin);
    next /= max (next);
    change = norm (next - w, Inf);
    w = next;
    if (change <= 4 * eps * m)
      break;
    endif
  endfor
  if (rem (m, 2) == 0)
    w *= m ^ 2 / (m ^ 2 + bandwidth);
  endif
endfunction

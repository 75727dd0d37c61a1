## [SPECTRA, F] = pwelch (X, WINDOW, OVERLAP, NFFT, FS, OPTION, ...)
## [SPECTRA, INTERVAL, F] = pwelch (X, WINDOW, OVERLAP, NFFT, FS, CONFIDENCE, OPTION, ...)
## [SPECTRA, F] = pwelch (X, Y, ..., "cross", ...)
##
## Welch's estimate of a spectrum, with the arguments of the signal package's pwelch.
## All segments are transformed together.  F is on the host.  With no output, the
## package computes and plots it on the host.
##
## Example:
##   [p, f] = pwelch (gpuarray (sin (1:1000)), 128, 0.5, 128, 1000);

function varargout = pwelch (varargin)
  plan = [];
  if (nargout > 0)
    plan = __cpgpu_signals__.welch_plan (nargout, varargin{:});
  endif
  if (isempty (plan))
    [varargout{1:nargout}] = __cpgpu_fallback__ ("pwelch", varargin{:});
    return;
  endif

  half = strcmp (plan.range, "half") && isreal (plan.x) && isreal (plan.y);
  fold = @(p) folded (p, plan, half);
  X = transformed (plan.x, plan, half);
  count = columns (X);
  scale = count * plan.rate * sumsq (plan.window);
  total = sumsq (X, 2);
  xx = fold (total);
  if (! isempty (plan.y))
    Y = transformed (plan.y, plan, half);
    xy = fold (sum (__cpgpu__ ("spectral_product", Y, conj (X)), 2));
    yy = fold (sumsq (Y, 2));
  endif
  results = plan.results;
  for k = 1:numel (results)
    switch (results{k})
      case "power"
        results{k} = xx / scale;
      case "cross"
        results{k} = xy / scale;
      case "trans"
        results{k} = xy ./ xx;
      case "coher"
        results{k} = sumsq (xy, 2) ./ xx ./ yy;
      case "ypower"
        results{k} = yy / scale;
    endswitch
  endfor
  if (numel (results) > 1)
    results = {[results{:}]};
  endif
  varargout = {__cpgpu_signals__.as_stored(results{1})};

  if (plan.confidence > 0 && nargout > 1)
    spread = 0;
    if (count > 1)
      factor = erfinv (plan.confidence) * sqrt (2 * count / (count - 1));
      spread = fold (factor * sqrt (sumsq (sumsq (X, 3) - total / count, 2)));
    endif
    varargout{2} = [xx - spread, xx + spread] / scale;
  endif
  f = (0:rows (xx) - 1).' * (plan.rate / plan.points);
  if (strcmp (plan.range, "shift"))
    negative = floor (plan.points / 2);
    f(end - negative + 1:end) -= plan.rate;
    f = circshift (f, negative);
    varargout = cellfun (@(p) circshift (p, negative, 1), varargout, "UniformOutput", false);
  endif
  varargout{end+1} = f;
endfunction

function z = transformed (x, plan, half)
  span = rows (plan.window);
  if (rows (x) < span)
    x = resize (x, span, 1);
  endif
  if (strcmp (plan.trend, "long-mean"))
    used = rows (x) - mod (rows (x) - span, plan.step);
    x = x - sum (x(1:used)) / used;
  endif
  degree = find (strcmp (plan.trend, {"short", "linear"})) - 1;
  z = __cpgpu_signals__.spectra (x, plan.window, plan.step, plan.points, half, degree, true);
endfunction

## For one side, each positive frequency gets what its opposite has too.  A HALF spectrum is its own
## conjugate there.
function p = folded (p, plan, half)
  if (! strcmp (plan.range, "half"))
    return;
  endif
  n = plan.points;
  k = gpuarray (0:floor (n / 2)).';
  is_paired = k > 0 & k < n / 2;
  if (half)
    p = __cpgpu__ ("spectral_product", p, 1 + is_paired);
  else
    opposite = conj ([p(1); p(n:-1:ceil (n / 2) + 1, 1)]);
    p = p(1:rows (k), 1);
    p = merge (is_paired, p + opposite, p);
  endif
endfunction

## PLAN = welch_plan (WANTED, X, ...)
##
## What the signal package's pwelch would do with these arguments for WANTED
## outputs, or [] if it would refuse them or they are too unusual.  The fields:
##
##   x, y        columns on the device; y may be empty
##   window      a column
##   step        from one segment to the next
##   points      of the transforms
##   rate        of sampling
##   confidence  0 unless an interval is wanted
##   range       "half", "whole" or "shift"
##   trend       "long-mean", "short", "linear" or "none"
##   results     a cell of "power", "cross", "trans", "coher" and "ypower"

function plan = welch_plan (wanted, x, varargin)
  plan = [];
  is_vector = @(v) __cpgpu_signals__.is_signal (v) && isvector (v) && ! isempty (v);
  is_word = cellfun ("isclass", varargin, "char");
  words = varargin(is_word);
  if (! is_vector (x) || any (cellfun ("size", words, 1) != 1))
    return;
  endif
  has_y = any (ismember (words, {"cross", "trans", "coher", "ypower"}));
  y = [];
  if (has_y)
    if (! (is_vector (varargin{1}) && numel (varargin{1}) == numel (x)))
      return;
    endif
    y = gpuarray (varargin{1})(:);
  endif
  style = compatibility ();
  is_late = cumsum (is_word) > 0;
  numbers = varargin(! is_late)(1 + has_y:end);
  given = read_numbers (numbers, style, wanted > 2 && (style != 3 || has_y));
  if (isempty (given) || ! all (cellfun ("isempty", varargin(is_late & ! is_word))))
    return;
  endif

  chosen = struct ("x", gpuarray (x)(:), "y", y, "rate", given.rate,
                   "confidence", given.confidence,
                   "range", merge (isreal (x) && isreal (y), "half", "whole"),
                   "trend", merge (style == 1, "long-mean", "none"));
  [chosen, is_sloppy] = read_words (chosen, words);
  if (isempty (chosen) || (given.confidence > 0 && ! any (strcmp (chosen.results, "power")))
      || (strcmp (chosen.trend, "linear") && ! (isfloat (x) && isfloat (y))))
    return;
  endif
  plan = with_segments (chosen, given, style, is_sloppy);
endfunction

## 1 for the package's own conventions, and 2 to 4 for those of MATLAB's versions.  The package
## tells which is in force only when it is changed.
function style = compatibility ()
  style = 1;
  if (exist ("pwelch", "file"))
    name = pwelch ([]);
    if (! isempty (name))
      pwelch (name);
      style = 1 + find (strcmp (name, {"R11-", "R12+", "psd"}));
    endif
  endif
endfunction

function result = read_numbers (numbers, style, has_interval)
  result = [];
  names = {"window", "overlap", "points", "rate", "confidence"};
  names = names({1:5, [3 4 1 2 5], 1:4, 1:5}{style});
  given = struct ("window", [], "overlap", [], "points", [], "rate", merge (style == 1, 1, 2 * pi),
                  "confidence", 0.95 * has_interval);
  if (! all (cellfun ("isempty", numbers(numel (names) + 1:end))))
    return;
  endif
  for k = 1:min (numel (numbers), numel (names))
    [name, value] = deal (names{k}, numbers{k});
    if (isempty (value))
      value = struct ("window", [], "overlap", [], "points", [], "rate", 1,
                      "confidence", 0.95).(name);
    elseif (! (isfloat (value) && isreal (value) && isvector (value)) || issparse (value))
      return;
    elseif (isscalar (value))
      value = gather (value);
      if (! (isa (value, "double") && value >= 0 && value < Inf))
        return;
      endif
    elseif (! strcmp (name, "window") || any (value < 0))
      return;
    endif
    given.(name) = value(:);
  endfor
  if (given.confidence < 1 && ! (isscalar (given.window) && given.window <= 3))
    result = given;
  endif
endfunction

function [plan, is_sloppy] = read_words (plan, words)
  is_sloppy = false;
  plan.results = {};
  for word = words(:)'
    switch (word{1})
      case {"half", "onesided"}
        plan.range = "half";
      case {"whole", "twosided"}
        plan.range = "whole";
      case {"shift", "centerdc"}
        plan.range = "shift";
      case {"long-mean", "linear"}
        plan.trend = word{1};
      case {"short", "mean"}
        plan.trend = "short";
      case {"none", "no-strip"}
        plan.trend = "none";
      case {"power", "cross", "trans", "coher", "ypower"}
        if (! any (strcmp (word{1}, plan.results)))
          plan.results(end+1) = word;
        endif
      case "sloppy"
        is_sloppy = true;
      case {"plot", "squared", "semilogx", "semilogy", "loglog", "db", "dB"}
      otherwise
        plan = [];
        return;
    endswitch
  endfor
  if (isempty (plan.results))
    plan.results = {"power"};
  endif
endfunction

function plan = with_segments (plan, given, style, is_sloppy)
  [window, overlap, points] = deal (given.window, given.overlap, given.points);
  n = rows (plan.x);
  if (any (overlap > [0.95, n - 1, n - 1, 95](style)) || any (points != fix (points)))
    plan = [];
    return;
  endif
  ## A length that rounding has put just past a power of two does not go up to the next.
  power_of_two = @(least) 2 ^ ceil (log2 (least) * (1 - 1e-11));
  if (style == 2 && isempty (points))
    points = min (256, n);
  endif
  if (numel (window) > 1)
    span = min ([numel(window), points(style == 2)]);
  elseif (isscalar (window))
    span = window;
  elseif (style == 1)
    span = power_of_two (sqrt (n / (1 - [overlap, 0.5](1))));
  else
    span = {points, fix((n - 3) * 2 / 9), 64}{style - 1};
  endif

  if (isempty (overlap))
    overlap = fix (span / 2);
  elseif (style == 1 || style == 4)
    overlap = fix (span * overlap / merge (style == 1, 1, 100));
  endif
  if (span < 2 || overlap >= span || any (rem ([span, overlap], 1)))
    plan = [];
    return;
  endif
  if (isempty (points))
    points = merge (style == 1, span, max (256, power_of_two (span)));
  endif
  if (is_sloppy && style == 1 && numel (window) <= 1)
    points = power_of_two (points);
  endif

  if (numel (window) > 1)
    plan.window = window(1:span);
  else
    [middle, height] = {0.54, 0.46; 0.5, 0.5}{1 + (style == 2), :};
    plan.window = middle - height * cos ((2 * pi / (span - 1)) * gpuarray (0:span - 1).');
  endif
  plan.step = span - overlap;
  plan.points = max (points, span);
endfunction

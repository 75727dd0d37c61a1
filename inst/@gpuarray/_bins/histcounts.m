## [N, EDGES, BIN] = histcounts (X, EDGES, NAME, VALUE, ...)
## [N, EDGES, BIN] = histcounts (X, NBINS, NAME, VALUE, ...)
##
## Count all the elements of a gpuarray in bins, as MATLAB does.  A bin has its
## left edge, and the last has both.  BIN is the bin of each element, or 0.
##
## "BinEdges", "NumBins", "BinWidth"  Each says where the bins are.
## "BinMethod"      Or else "auto", "scott", "fd", "integers", "sturges" or "sqrt".
## "BinLimits"      The outer edges.  What is beyond them is not counted.
## "Normalization"  "count", "probability", "percentage", "countdensity", "pdf",
##                  "cumcount" or "cdf".
##
## Example:
##   [N, edges] = histcounts (gpuarray ([2 3 5 7 11 13 17 19 23 29]), 6)

function [n, edges, bin] = histcounts (x, varargin)
  if (! ((isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x)))
    error ("histcounts: X must be a real, full array");
  endif
  x = gpuarray (x);
  if (nargin == 2 && ! ischar (varargin{1}) && ! isscalar (varargin{1}))
    edges = __cpgpu_bins__.checked_edges ("histcounts", varargin{1});
    n = counts (x, edges);
  else
    options = read_options (varargin);
    edges = options.BinEdges;
    if (isempty (edges))
      edges = chosen_edges (merge (isfloat (x), x, double (x))(:), options);
    endif
    n = normalized (counts (x, edges), edges, numel (x), options.Normalization);
  endif
  if (nargout > 2)
    bin = __cpgpu_bins__.bin_of_each (x, edges);
  endif
  if (nargout > 1)
    edges = gpuarray (edges);
  endif
endfunction

function options = read_options (given)
  if (! isempty (given) && ! ischar (given{1}))
    given = [{merge(isscalar (given{1}), "NumBins", "BinEdges")}, given];
  endif
  options = __cpgpu_statistics__.options (
    "histcounts", given, "BinEdges", [], "NumBins", [], "BinWidth", [], "BinLimits", [],
    "BinMethod", {"auto", "scott", "fd", "integers", "sturges", "sqrt"}, "Normalization",
    {"count", "probability", "percentage", "countdensity", "pdf", "cumcount", "cdf"});
  has = @(name) any (cellfun (@(word) strncmpi (word, name, numel (word)), given(1:2:end)));
  if (has ("BinEdges") + has ("NumBins") + has ("BinWidth") + has ("BinMethod") > 1
      || (has ("BinEdges") && has ("BinLimits")))
    error ("histcounts: the bins are given in more than one way");
  elseif (has ("BinEdges"))
    options.BinEdges = __cpgpu_bins__.checked_edges ("histcounts", options.BinEdges);
  elseif (has ("NumBins"))
    options.NumBins = __cpgpu_statistics__.whole_number ("histcounts", "NumBins", options.NumBins, 1);
  elseif (has ("BinWidth"))
    options.BinWidth = finite_numbers (options.BinWidth, 1, @(w) w > 0,
                                       "BinWidth must be a positive, finite number");
  endif
  if (has ("BinLimits"))
    options.BinLimits = finite_numbers (options.BinLimits, 2, @issorted,
                                        "BinLimits must be two finite numbers, which do not fall");
  endif
endfunction

function x = finite_numbers (x, count, is_valid, complaint)
  x = gather (x);
  if (! (isnumeric (x) && isreal (x) && numel (x) == count && all (isfinite (x)) && is_valid (x)))
    error ("histcounts: %s", complaint);
  endif
  x = merge (isfloat (x), x, double (x))(:).';
endfunction

function edges = chosen_edges (x, options)
  most_bins = 65536;
  [limits, count, width, method] = deal (options.BinLimits, options.NumBins, options.BinWidth,
                                         options.BinMethod);
  by_rule = isempty (count) && isempty (width);
  inside = @isfinite;
  if (! isempty (limits))
    inside = @(x) x >= limits(1) & x <= limits(2);
  endif
  if (by_rule)
    [low, high, total, whole, spread] = __cpgpu_bins__.survey (x, inside);
    span = high - low;
  elseif (isempty (limits))
    [low, high] = __cpgpu_bins__.survey (x, inside);
  endif
  if (! isempty (limits))
    [low, high] = deal (limits(1), limits(2));
  endif

  if (by_rule)
    if (strcmp (method, "auto"))
      few = (whole && ! isempty (low) && high - low <= 50
             && max (abs ([low, high])) <= flintmax (class (low)) / 2);
      method = merge (few, "integers", "scott");
    endif
    switch (method)
      case "integers"
        edges = about_integers (low, high, ! isempty (limits), most_bins);
        return;
      case "scott"
        width = 3.5 * spread / cbrt (total);
      case "fd"
        width = 1;
        if (total > 1)
          quartiles = gather (quantile (x(inside (x)), [0.25; 0.75]));
          width = 2 * max (diff (quartiles), span / 10) / cbrt (total);
        endif
      otherwise
        rough = max (ceil (merge (strcmp (method, "sqrt"), sqrt (total), log2 (total) + 1)), 1);
        width = (high - low) / rough;
    endswitch
    width = max (width, (high - low) / most_bins);
    if (isempty (limits))
      edges = __cpgpu_bins__.round_edges (low, high, width);
      return;
    elseif (any (strcmp (method, {"sqrt", "sturges"})))
      count = rough;
    else
      count = merge (spread > 0, max (ceil ((high - low) / width), 1), 1);
    endif
  endif

  if (isempty (count))
    edges = of_width (low, high, width, ! isempty (limits), most_bins);
  elseif (isempty (limits))
    edges = __cpgpu_bins__.round_edges (low, high, (high - low) / count, count);
  else
    edges = [low + (0:double (count) - 1) * ((high - low) / count), high];
  endif
endfunction

## Halfway between whole numbers.  Where that would be too many, the width is a power of 10.
function edges = about_integers (low, high, limited, most_bins)
  if (isempty (low))
    edges = cast ([-0.5, 0.5], class (low));
    return;
  endif
  grain = max ((high / most_bins - low / most_bins), eps (max (abs ([low, high]))));
  width = 10 ^ max (ceil (log10 (grain)), 0);
  if (limited)
    inner = width * ceil (low / width) + width / 2:width:width * floor (high / width) - width / 2;
    edges = [low, inner, high];
  else
    edges = width * ((round (low / width):round (high / width) + 1) - 0.5);
  endif
endfunction

function edges = of_width (low, high, width, limited, most_bins)
  if (isempty (low))
    edges = cast ([0, width], class (low));
  elseif (limited)
    edges = low:max (width, (high - low) / most_bins):high;
    edges = [edges, high(isscalar (edges) || edges(end) < high)];
  else
    first = min (width * floor (low / width), low);
    count = max (ceil ((high - first) / width), 1);
    if (count > most_bins)
      width = (high - low) / (most_bins - 1);
      [first, count] = deal (min (width * floor (low / width), low), most_bins);
    endif
    edges = first + (0:double (count)) * width;
    edges(end) = max (edges(end), high);
  endif
endfunction

function n = counts (x, edges)
  if (isinteger (edges) && sizeof (edges(1)) == 8 && ! isempty (x))
    ## Doubles would not tell these apart.
    groups = __cpgpu_bins__.bin_of_each (x(:), edges) + 1;
    n = __cpgpu__ ("count_groups", groups, numel (edges))(2:end)(:).';
  else
    n = __cpgpu__ ("bin_counts", x, edges);
  endif
endfunction

function n = normalized (n, edges, total, normalization)
  switch (normalization)
    case "probability"
      n /= total;
    case "percentage"
      n = 100 * n / total;
    case "countdensity"
      n ./= diff (double (edges));
    case "pdf"
      n = n / total ./ diff (double (edges));
    case "cumcount"
      n = cumsum (n);
    case "cdf"
      n = cumsum (n) / total;
  endswitch
endfunction

## Y = cupyx.scipy.ndimage.percentile_filter (X, percentile, size, footprint, output, mode, cval,
##       origin, axes)
##
## The element of each window at this "percentile". A negative one counts from
## 100. The window is a box of "size", or the true elements of "footprint". The
## other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.percentile_filter (magic (5), 25, 3)

function Y = percentile_filter (X, varargin)
  name = "cupyx.scipy.ndimage.percentile_filter";
  [percentile, options{1:7}] = ...
    read_keywords (name, varargin, "percentile", [], "size", [], "footprint", [], "output", "",
                   "mode", "reflect", "cval", 0, "origin", 0, "axes", []);
  percentile = near_each (name, "percentile", percentile, 1, false);
  if (abs (percentile) > 100)
    error ('%s: "percentile" must be from -100 to 100', name);
  endif
  percentile += 100 * (percentile < 0);
  Y = near_rank (name, X, @(count) min (fix (count * percentile / 100), count - 1), options{:});
endfunction

## [N, EDGES] = cp.histogram (A, "bins", 10, "range", RANGE, "density", false, "weights", W)
##
## How many elements of A, or how much weight, falls in each bin.  "bins" is the
## rising edges, or a number of equal bins over RANGE, which is from the smallest
## to the largest element unless given.  Only the last bin holds its right edge.
## With "density" the histogram's integral is 1.
##
## Example:
##   [n, edges] = cp.histogram ([1 2 2 5], 4)

function [n, edges] = histogram (a, varargin)
  [bins, limits, density, weights] = read_keywords ("histogram", varargin, "bins", 10,
    "range", [], "density", false, "weights", []);
  a = cp.asarray (a);
  if (a.dtype(1) == "c")
    error ("cp.histogram: the array must be real");
  elseif (islogical (a))
    a = cp.astype (a, "uint8");
  endif
  if (ischar (bins))
    error ('cp.histogram: "bins" must be a number of bins, or their edges');
  elseif (cp.ndim (bins) == 0)
    edges = equal_edges (a, whole_numbers ("histogram", '"bins"', bins, 1), limits);
  else
    edges = with_rank ("histogram", bins, 1, 1);
    if (edges.size == 0 || cp.any (edges(":-1") > edges("1:")))
      error ("cp.histogram: the edges must rise");
    endif
  endif

  if (is_none (weights))
    n = sizes_of_bins (a, edges);
  elseif (isequal (cp.shape (weights), a.shape))
    n = sums_in_bins (a, edges, cp.asarray (weights));
  else
    error ("cp.histogram: the weights must have the shape of the array");
  endif
  if (density)
    n = n ./ cp.astype (cp.diff (edges), "float64") ./ cp.sum (n);
  endif
endfunction

function n = sizes_of_bins (a, edges)
  dtype = cp.result_type (a, edges);
  done = false;
  if (edges.size > 1 && any (strcmp (dtype, {"float32", "float64"})))
    plain = @(x) __cpgpu_plain__ (cp.astype (x, dtype));
    [n, done] = __cpgpu__ ("plain_histc", plain (a)(:), plain (edges));
  endif
  if (done)
    n(end-1) += n(end);
    n = __cpgpu_numpy__ (n(1:end-1), edges.size - 1, "int64");
  else
    n = sums_in_bins (a, edges);
  endif
endfunction

## The first and last groups take what is outside.
function n = sums_in_bins (a, edges, varargin)
  count = edges.size - 1;
  groups = cp.where (a == edges(-1), count, cp.searchsorted (edges, a, "right"));
  n = group_sums (groups, count + 2, varargin{:})("1:-1");
endfunction

function edges = equal_edges (a, count, limits)
  dtype = cp.result_type (a, 0.5);
  working = "float64";
  if (is_none (limits) && a.size == 0)
    limits = [0 1];
  elseif (is_none (limits))
    limits = cp.stack ({cp.min(a), cp.max(a)});
    working = dtype;
  endif
  limits = double (gather (limits)(:)');
  if (! (numel (limits) == 2 && all (isfinite (limits)) && limits(1) <= limits(2)))
    error ("cp.histogram: the range must be two finite numbers, the smaller first");
  endif
  limits = cp.astype (limits + (limits(1) == limits(2)) * [-0.5 0.5], working);
  edges = cp.linspace (limits(0), limits(1), count + 1, "dtype", dtype);
  if (cp.any (edges(":-1") >= edges("1:")))
    error ("cp.histogram: the range is too narrow for %d bins of %s", count, dtype);
  endif
endfunction

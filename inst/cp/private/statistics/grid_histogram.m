## [N, EDGES] = grid_histogram (CALLER, COORDINATES, OPTIONS, SHARES_EDGES)
##
## cp.histogramdd of a cell of vectors.  With SHARES_EDGES, "bins" that cannot be a
## count for each axis are the edges of all.

function [n, edges] = grid_histogram (caller, coordinates, options, shares_edges)
  [bins, limits, density, weights] = read_keywords (caller, options, "bins", 10, "range", [],
                                                    "density", false, "weights", []);
  rank = numel (coordinates);
  if (! iscell (bins) && (numel (bins) == 1 || (shares_edges && numel (bins) != rank)))
    bins = repmat ({bins}, 1, rank);
  elseif (! iscell (bins))
    bins = merge (cp.ndim (bins) > 1, @as_list, @(b) num2cell (gather (b))) (bins);
  endif
  if (is_none (limits))
    limits = cell (1, rank);
  elseif (! iscell (limits))
    limits = num2cell (gather (limits), 2);
  endif
  if (rank == 0 || numel (bins) != rank || numel (limits) != rank)
    error ('cp.%s: "bins" and "range" need an entry for each of %d axes', caller, rank);
  elseif (iscomplex (coordinates{1}) || iscomplex (weights))
    error ("cp.%s: the points and their weights must be real", caller);
  elseif (! (is_none (weights) || isequal (cp.shape (weights), coordinates{1}.shape)))
    error ("cp.%s: there must be one weight for each point", caller);
  endif

  ## Groups are in Fortran's order, and one more takes what is outside.
  edges = cell (1, rank);
  shape = zeros (1, rank);
  [groups, inside] = deal (0, true);
  for k = rank:-1:1
    x = coordinates{k};
    edges{k} = edges_for (caller, x, bins{k}, limits{k});
    shape(k) = edges{k}.size - 1;
    bin = cp.where (x == edges{k}(-1), shape(k), cp.searchsorted (edges{k}, x, "right")) - 1;
    inside = inside & bin >= 0 & bin < shape(k);
    groups = groups .* shape(k) + bin;
  endfor
  groups = cp.where (inside, groups, prod (shape));
  if (is_none (weights))
    n = cp.astype (group_sums (groups, prod (shape) + 1), "float64");
  else
    n = group_sums (groups, prod (shape) + 1, cp.astype (weights, "float64"));
  endif
  n = cp.reshape (n(":-1"), shape, "order", "F");
  if (density)
    total = cp.sum (n);
    for k = 1:rank
      n = n ./ along_axis (cp.diff (edges{k}), k - 1, rank);
    endfor
    n = n ./ total;
  endif
endfunction

function edges = edges_for (caller, x, bins, limits)
  if (cp.ndim (bins) > 0)
    edges = with_rank (caller, bins, 1, 1);
    if (edges.size == 0 || cp.any (edges(":-1") > edges("1:")))
      error ("cp.%s: the edges must rise", caller);
    endif
    return;
  endif
  count = one_number (caller, "the number of bins", bins, 1);
  dtype = "float64";
  if (isempty (limits) && x.size == 0)
    limits = [0 1];
  elseif (isempty (limits))
    limits = cp.stack ({cp.min(x), cp.max(x)});
    dtype = cp.result_type (x, 0.5);
  endif
  limits = double (gather (limits)(:)');
  if (! (numel (limits) == 2 && all (isfinite (limits)) && limits(1) <= limits(2)))
    error ("cp.%s: a range must be two finite numbers, the smaller first", caller);
  endif
  limits = cp.astype (limits + (limits(1) == limits(2)) * [-0.5 0.5], dtype);
  edges = cp.linspace (limits(0), limits(1), count + 1);
endfunction

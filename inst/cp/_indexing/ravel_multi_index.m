## K = cp.ravel_multi_index (SUBSCRIPTS, SHAPE, "mode", "raise", "order", "C")
##
## The indices into the ravelled form of an array of this SHAPE, given a cell of
## subscripts, or an array with a row for each axis.  "mode" may be "wrap" or
## "clip", or a cell of one for each axis.
##
## Example:
##   cp.ravel_multi_index ({[0 1], [2 0]}, [2 3])

function k = ravel_multi_index (subscripts, shape, varargin)
  name = "ravel_multi_index";
  [modes, order] = read_keywords (name, varargin, "mode", "raise", "order", "C");
  shape = whole_numbers (name, "the shape", shape, 0);
  if (! (iscell (subscripts) || isgpuarray (subscripts)))
    subscripts = as_indices (name, "the subscripts", subscripts);
  endif
  subscripts = as_list (subscripts);
  rank = numel (shape);
  if (! iscell (modes))
    modes = repmat ({modes}, 1, rank);
  endif
  if (numel (subscripts) != rank || numel (modes) != rank)
    error ("cp.ravel_multi_index: each of the %d axes needs a subscript, and a mode", rank);
  elseif (prod (shape) >= 2 ^ 63)
    error ("cp.ravel_multi_index: the shape is too large");
  endif
  axes = 1:rank;
  if (one_of (name, "order", order, {"C", "F"}) == 2)
    axes = fliplr (axes);
  endif
  k = cp.asarray (0, "int64");
  for dim = axes
    mode = strrep (read_mode (name, modes{dim}), "raise", "strict");
    k = k .* shape(dim) + checked_places (name, subscripts{dim}, shape(dim), mode);
  endfor
endfunction

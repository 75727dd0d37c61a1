## A = cp.fromiter (ITEMS, DTYPE, "count", -1)
##
## A vector of the scalars in the cell or vector ITEMS, or of the first "count" of
## them.
##
## Example:
##   cp.fromiter ({1, 2.5, true}, "float32")

function a = fromiter (items, dtype, varargin)
  dtype = __cpgpu_dtype__ ("fromiter", dtype);
  count = one_number ("fromiter", '"count"', read_keywords ("fromiter", varargin, "count", -1));
  if (count > numel (items))
    error ("cp.fromiter: there are only %d items, not %d", numel (items), count);
  elseif (count < 0)
    count = numel (items);
  endif
  if (! iscell (items))
    a = cp.ravel (cp.asarray (with_rank ("fromiter", items, 0, 1), dtype))(cp.slice (count));
    return;
  endif
  items = items(1:count);
  if (any (cellfun ("numel", items) != 1))
    error ("cp.fromiter: each item must be a scalar");
  elseif (all (cellfun ("isclass", items, "double")))
    a = cp.ravel (cp.asarray ([items{:}], dtype));
  else
    a = cp.stack (cellfun (@(x) cp.asarray (x, dtype), items, "UniformOutput", false));
  endif
endfunction

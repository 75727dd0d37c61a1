## K = cp.lexsort (KEYS, "axis", -1)
##
## The indices that sort by several keys, of which the last counts most.  KEYS is
## a cell of arrays of one shape, or an array with a key in each row.
##
## Example:
##   cp.lexsort ({[9 4 0], [1 5 1]})

function k = lexsort (keys, varargin)
  axis = __cpgpu_keywords__ ("lexsort", varargin, "axis", -1);
  keys = __cpgpu_sequence__ ("lexsort", keys);
  shape = keys{1}.shape;
  if (! all (cellfun (@(key) isequal (key.shape, shape), keys)))
    error ("cp.lexsort: all the keys must have the same shape");
  endif
  [~, axis] = __cpgpu_one_axis__ ("lexsort", keys{1}, __cpgpu_whole__ ("lexsort", '"axis"', axis));
  if (isempty (shape))
    k = cp.zeros (shape, "int64");
  else
    k = __cpgpu_order__ (keys, axis);
  endif
endfunction

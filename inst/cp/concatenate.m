## B = cp.concatenate (ARRAYS, "axis", 0, "dtype", DTYPE, "casting", "same_kind")
##
## Join a cell of arrays along an axis that they have.  With the axis [] they are
## ravelled first.
##
## Example:
##   cp.concatenate ({[1 2; 3 4], [5; 6]}, "axis", 1)

function b = concatenate (arrays, varargin)
  [axis, dtype, casting] = read_keywords ("concatenate", varargin, "axis", 0, "dtype", "",
                                          "casting", "");
  arrays = as_sequence ("concatenate", arrays);
  if (is_none (axis))
    arrays = cellfun (@(a) cp.ravel (a), arrays, "UniformOutput", false);
  endif
  with_rank ("concatenate", arrays{1}, 1);
  [~, axis] = one_axis ("concatenate", arrays{1}, axis);
  is_checked = ! ((isempty (dtype) && isempty (casting)) || strcmp (casting, "unsafe"));
  if (isempty (dtype))
    dtype = cp.result_type (arrays{:});
  endif
  casting = merge (isempty (casting), "same_kind", casting);
  if (is_checked && ! all (cellfun (@(a) cp.can_cast (a, dtype, casting), arrays)))
    error ("cp.concatenate: cannot cast %s to %s", cp.result_type (arrays{:}), dtype);
  endif
  shape = first = arrays{1}.shape;
  joined = (1:numel (shape)) == axis + 1;
  shape(joined) = 0;
  for k = 1:numel (arrays)
    own = arrays{k}.shape;
    if (numel (own) != numel (shape) || any (own != shape & ! joined))
      error ("cp.concatenate: the shapes %s and %s must agree, but for axis %d", mat2str (first),
             mat2str (own), axis);
    endif
    shape(joined) += own(joined);
    arrays{k} = __cpgpu_plain__ (cp.astype (arrays{k}, dtype));
  endfor
  b = __cpgpu_numpy__ (cat (axis + 1, arrays{:}), shape, dtype);
endfunction

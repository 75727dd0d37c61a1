## B = cp.stack (ARRAYS, "axis", 0, "dtype", DTYPE)
##
## Join a cell of arrays of one shape along a new axis.
##
## Example:
##   cp.stack ({[1 2 3], [4 5 6]}, "axis", -1)

function b = stack (arrays, varargin)
  [axis, dtype, casting] = read_keywords ("stack", varargin, "axis", 0, "dtype", "", "casting", "");
  arrays = as_sequence ("stack", arrays);
  shape = arrays{1}.shape;
  if (! all (cellfun (@(a) a.ndim == numel (shape) && all (a.shape == shape), arrays)))
    error ("cp.stack: all the arrays must have the same shape");
  endif
  axis = whole_numbers ("stack", '"axis"', axis, -Inf, 1);
  axis = __cpgpu_axes__ ("stack", axis, numel (shape) + 1);
  shape = [shape(1:axis), 1, shape(axis + 1:end)];
  b = cp.concatenate (cellfun (@(a) cp.reshape (a, shape), arrays, "UniformOutput", false), axis,
                      "dtype", dtype, "casting", casting);
endfunction

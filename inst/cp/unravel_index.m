## [I, J, ...] = cp.unravel_index (INDICES, SHAPE, "order", "C")
##
## The subscripts, in an array of this SHAPE, of indices into its ravelled form.
##
## Example:
##   [i, j] = cp.unravel_index ([1 5], [2 3])

function varargout = unravel_index (indices, shape, varargin)
  order = __cpgpu_keywords__ ("unravel_index", varargin, "order", "C");
  shape = __cpgpu_whole__ ("unravel_index", "the shape", shape, 0);
  k = __cpgpu_indices__ ("unravel_index", "the indices", indices);
  if (cp.any (k < 0 | k >= prod (shape)))
    error ("cp.unravel_index: an index is out of bounds for an array of size %d", prod (shape));
  elseif (strcmp (order, "C"))
    varargout = __cpgpu_unravel__ (k, shape);
  elseif (strcmp (order, "F"))
    varargout = fliplr (__cpgpu_unravel__ (k, fliplr (shape)));
  else
    error ('cp.unravel_index: "order" must be "C" or "F"');
  endif
endfunction

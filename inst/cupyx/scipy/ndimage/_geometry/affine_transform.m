## Y = cupyx.scipy.ndimage.affine_transform (X, M, "offset", 0, "output_shape", SHAPE,
##       "output", DTYPE, "order", 3, "mode", "constant", "cval", 0, "prefilter", true)
##
## The element of Y with indices K is X interpolated at M * K + offset.  M may also
## be a vector, which is the diagonal, or have the offset as one more column, and
## then one more row [0, ..., 0, 1].  The other keywords are those of
## map_coordinates.  CuPy's "texture_memory" is accepted, and changes nothing.
##
## Example:
##   cupyx.scipy.ndimage.affine_transform (magic (4), [1 0.5; 0 1], "order", 1)

function y = affine_transform (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.affine_transform", varargin{:});
endfunction

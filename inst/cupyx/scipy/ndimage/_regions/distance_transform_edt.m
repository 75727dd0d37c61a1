## D = cupyx.scipy.ndimage.distance_transform_edt (X, "sampling", H)
## [D, K] = cupyx.scipy.ndimage.distance_transform_edt (X, "return_indices", true)
## K = cupyx.scipy.ndimage.distance_transform_edt (X, H, false, true)
##
## The exact Euclidean distance from each element to the nearest zero, as float64.
## H is the spacing of each axis, or of all.  K has that zero's int32 indices,
## along a new first axis.  The keyword "return_distances" leaves D out if it is
## false.
##
## Example:
##   cupyx.scipy.ndimage.distance_transform_edt ([0 1 1; 1 1 1], [2 1])

function varargout = distance_transform_edt (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.distance_transform_edt",
                                               varargin{:});
endfunction

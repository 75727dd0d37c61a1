## P = cupyx.scipy.ndimage.maximum_position (X, "labels", L, "index", K)
## [P0, P1, ...] = cupyx.scipy.ndimage.maximum_position (...)
##
## The indices of the greatest of the real X in each region, which is chosen as for
## sum_labels.  P has the shape of K and a last axis for the indices.  With several
## outputs, each is one index.
## Of equal elements it is the first in C order, or if K is an array the last.
##
## Example:
##   cupyx.scipy.ndimage.maximum_position ([1 3 0; 0 5 2], [1 1 0; 0 2 2], [1 2])

function varargout = maximum_position (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.maximum_position",
                                               varargin{:});
endfunction

## P = cupyx.scipy.ndimage.minimum_position (X, "labels", L, "index", K)
## [P0, P1, ...] = cupyx.scipy.ndimage.minimum_position (...)
##
## The indices of the least of the real X in each region, which is chosen as for
## sum_labels.  P has the shape of K and a last axis for the indices.  With several
## outputs, each is one index.
## Of equal elements it is the first in C order.
##
## Example:
##   cupyx.scipy.ndimage.minimum_position ([1 3 0; 0 5 2], [1 1 0; 0 2 2], [1 2])

function varargout = minimum_position (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.minimum_position",
                                               varargin{:});
endfunction

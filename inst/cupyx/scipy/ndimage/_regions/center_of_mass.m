## C = cupyx.scipy.ndimage.center_of_mass (X, "labels", L, "index", K)
## [C0, C1, ...] = cupyx.scipy.ndimage.center_of_mass (...)
##
## The mean index, weighted by X, of each region, which is chosen as for
## sum_labels.  C has the shape of K and a last axis for the coordinates.  With
## several outputs, each is one coordinate.
##
## Example:
##   cupyx.scipy.ndimage.center_of_mass ([1 3 0; 0 0 2], [1 1 0; 0 0 2], [1 2])

function varargout = center_of_mass (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.center_of_mass", varargin{:});
endfunction

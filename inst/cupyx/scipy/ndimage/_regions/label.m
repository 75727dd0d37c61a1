## [L, N] = cupyx.scipy.ndimage.label (X, "structure", S, "output", DTYPE)
##
## Number the connected regions of nonzero elements from 1, in the C order of
## their first elements.  S has the rank of X and lengths of 3, is symmetric, and
## marks the neighbours of its centre.  By default they are those that share a
## face.  L is int32 unless X is too large for that.  N is a host number, so
## asking for it waits for the device.
##
## Example:
##   [L, n] = cupyx.scipy.ndimage.label ([1 0 1; 0 1 0], ones (3))

function varargout = label (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.label", varargin{:});
endfunction

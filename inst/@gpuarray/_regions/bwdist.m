## [D, NEAREST] = bwdist (BW)
## [D, NEAREST] = bwdist (BW, METHOD)
##
## The distance from each pixel of a matrix to the nearest nonzero one, as single,
## and that pixel's linear index, as uint32.  METHOD is "euclidean", "chessboard",
## "cityblock" or "quasi-euclidean".
##
## The results are those of the image package's sweeps, whose Euclidean distance
## is a little too large at a few pixels.  cupyx.scipy.ndimage.distance_transform_edt
## is exact, and does not wait for the device.
##
## Example:
##   [D, nearest] = bwdist (gpuarray ([0 0 1; 0 0 0]), "cityblock")

function varargout = bwdist (varargin)
  [varargout{1:max(nargout, 1)}] = __cpgpu__ ("bwdist", varargin{:});
endfunction

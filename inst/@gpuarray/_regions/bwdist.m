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

function varargout = bwdist (bw, method = "euclidean", varargin)
  metrics = {"euclidean", "chessboard", "cityblock", "quasi-euclidean"};
  varargout = cell (1, max (nargout, 1));
  if (nargin > 2 || nargout > 2 || ! (__cpgpu_geometry__.is_image (bw) && ismatrix (bw))
      || ! (ischar (method) && isrow (method) && any (strcmpi (method, metrics)))
      || (! isvector (bw) && length (bw) > 32000))
    [varargout{:}] = __cpgpu_fallback__ ("bwdist", {bw, method, varargin{:}}{1:nargin});
  elseif (isempty (bw))
    varargout = {single(bw), uint32(bw)};
  elseif (isvector (bw))
    places = double (__cpgpu__ ("nearest_in_vector", ! ! bw)) + 1;
    apart = abs (places - reshape (gpuarray (1:numel (bw)), size (bw)));
    varargout = {single(apart ./ (places > 0)), uint32(places)};
  else
    [varargout{:}] = __cpgpu__ ("swept_distances", ! ! bw, lower (method));
  endif
endfunction

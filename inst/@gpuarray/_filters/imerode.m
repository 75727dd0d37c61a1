## Y = imerode (IMAGE, SE)
## Y = imerode (IMAGE, SE, SHAPE)
##
## The erosion of a gpuarray, as the image package gives it: the least of each
## neighbourhood, less its heights.  SE is an array of zeros and ones, or a strel
## object.  SHAPE is "same", "full" or "valid".
##
## Example:
##   imerode (gpuarray (magic (5)), ones (3))

function y = imerode (varargin)
  if (nargin > 1 && isa (varargin{2}, "strel"))
    y = __cpgpu_filters__.by_strel ("imerode", varargin{:});
  else
    y = __cpgpu__ ("imerode", varargin{:});
  endif
endfunction

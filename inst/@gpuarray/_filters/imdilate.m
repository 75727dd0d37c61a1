## Y = imdilate (IMAGE, SE)
## Y = imdilate (IMAGE, SE, SHAPE)
##
## The dilation of a gpuarray, as the image package gives it: the greatest of each
## neighbourhood, plus its heights.  SE is an array of zeros and ones, or a strel
## object.  SHAPE is "same", "full" or "valid".
##
## Example:
##   imdilate (gpuarray (magic (5)), ones (3))

function y = imdilate (varargin)
  if (nargin > 1 && isa (varargin{2}, "strel"))
    y = __cpgpu_filters__.by_strel ("imdilate", varargin{:});
  else
    y = __cpgpu__ ("imdilate", varargin{:});
  endif
endfunction

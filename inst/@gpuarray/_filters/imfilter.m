## J = imfilter (I, F)
## J = imfilter (I, F, OPTION, ...)
##
## Filter each channel of a gpuarray with the matrix F, as the image package does.
## The result has the class of I.  The options are the padding (a scalar,
## "replicate", "symmetric" or "circular"), "same" or "full", and "corr" or "conv".
##
## Example:
##   imfilter (gpuarray (uint8 (magic (5))), ones (3) / 9, "replicate")

function y = imfilter (varargin)
  y = __cpgpu__ ("imfilter", varargin{:});
endfunction

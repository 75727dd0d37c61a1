## B = medfilt2 (A)
## B = medfilt2 (A, [M, N], PADDING)
## B = medfilt2 (A, DOMAIN, PADDING)
##
## The median of each neighbourhood of a gpuarray, by default 3 by 3, as the image
## package gives it.  DOMAIN is logical.  PADDING is as for padarray, and by default
## zeros.  An array with NaN is filtered on the host.
##
## Example:
##   medfilt2 (gpuarray (magic (5)), [3 3], "symmetric")

function b = medfilt2 (varargin)
  b = __cpgpu__ ("medfilt2", varargin{:});
endfunction

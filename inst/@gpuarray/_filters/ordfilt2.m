## B = ordfilt2 (A, NTH, DOMAIN)
## B = ordfilt2 (A, NTH, DOMAIN, HEIGHTS, PADDING)
##
## ordfiltn of a matrix.
##
## Example:
##   ordfilt2 (gpuarray (magic (5)), 2, true (3), "replicate")

function b = ordfilt2 (varargin)
  b = __cpgpu__ ("ordfilt2", varargin{:});
endfunction

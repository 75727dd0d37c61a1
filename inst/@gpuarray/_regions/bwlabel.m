## [L, COUNT] = bwlabel (BW)
## [L, COUNT] = bwlabel (BW, N)
##
## Number the regions of nonzero pixels in a matrix, as the image package does.  A
## pixel has N neighbours: 4, 6, or by default 8.
##
## Example:
##   [L, count] = bwlabel (gpuarray ([1 0 1; 0 1 0]), 4)

function [labels, count] = bwlabel (varargin)
  [labels, count] = __cpgpu__ ("bwlabel", varargin{:});
endfunction

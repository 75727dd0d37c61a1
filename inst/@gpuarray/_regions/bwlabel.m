## [L, COUNT] = bwlabel (BW)
## [L, COUNT] = bwlabel (BW, N)
##
## Number the regions of nonzero pixels in a matrix, as the image package does.  A
## pixel has N neighbours: 4, 6, or by default 8.
##
## Example:
##   [L, count] = bwlabel (gpuarray ([1 0 1; 0 1 0]), 4)

function [labels, count] = bwlabel (bw, n = 8, varargin)
  neighbours = gather (n);
  if (nargin > 2 || ! (__cpgpu_geometry__.is_image (bw) && ismatrix (bw) && isnumeric (neighbours)
                       && isscalar (neighbours) && any (neighbours == [4, 6, 8])))
    [labels, count] = __cpgpu_fallback__ ("bwlabel", {bw, n, varargin{:}}{1:nargin});
    return;
  endif
  if (neighbours == 6)
    neighbours = [1, 1, 0; 1, 1, 1; 0, 1, 1];
  endif
  [labels, count] = __cpgpu__ ("label_regions", ! ! gpuarray (bw), neighbours);
endfunction

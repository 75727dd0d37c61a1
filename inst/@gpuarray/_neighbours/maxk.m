## [B, I] = maxk (A, K, DIM, "ComparisonMethod", METHOD)
##
## The K largest elements of a gpuarray along DIM, falling, and their indices, as
## in MATLAB.  Equal elements keep their order, and NaN comes last.  METHOD is
## "real", "abs", or "auto", which compares complex numbers by magnitude.
##
## Example:
##   [B, I] = maxk (gpuarray ([3 NaN 9 1 9]), 2)

function [B, I] = maxk (varargin)
  [B, I] = __cpgpu_neighbours__.extremes ("maxk", varargin{:});
endfunction

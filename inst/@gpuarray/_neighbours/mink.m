## [B, I] = mink (A, K, DIM, "ComparisonMethod", METHOD)
##
## The K smallest elements of a gpuarray along DIM, rising, and their indices, as
## in MATLAB.  Equal elements keep their order, and NaN comes last.  METHOD is
## "real", "abs", or "auto", which compares complex numbers by magnitude.
##
## Example:
##   [B, I] = mink (gpuarray ([3 NaN 9 1 9]), 2)

function [B, I] = mink (varargin)
  [B, I] = __cpgpu_neighbours__.extremes ("mink", varargin{:});
endfunction

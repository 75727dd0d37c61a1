## Y = median (X)
## Y = median (X, DIM, NANFLAG)
##
## The median of a gpuarray.  DIM is a dimension, a vector of them, or "all".
## NANFLAG is "includenan" or "omitnan".  Either may be left out.
##
## Example:
##   median (gpuarray ([1 NaN; 3 5]), "all", "omitnan")

function y = median (varargin)
  y = __cpgpu__ ("median", varargin{:});
endfunction

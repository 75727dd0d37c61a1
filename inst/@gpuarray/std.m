## S = std (X)
## [S, M] = std (X, W, DIM, NANFLAG)
##
## The standard deviation of a gpuarray, and its mean.  The arguments are those
## of var.
##
## Example:
##   std (gpuarray ([1 NaN 3 5]), "omitnan")

function varargout = std (varargin)
  [varargout{1:max(nargout, 1)}] = __cpgpu__ ("std", varargin{:});
endfunction

## V = var (X)
## [V, M] = var (X, W, DIM, NANFLAG)
##
## The variance of a gpuarray, and its mean.  W is 0 or [] to divide by N - 1, 1
## to divide by N, or a vector of weights.  DIM is a dimension, a vector of them,
## or "all".  NANFLAG is "includenan" or "omitnan".
##
## Example:
##   [v, m] = var (gpuarray (magic (4)), 0, "all")

function varargout = var (varargin)
  [varargout{1:max(nargout, 1)}] = __cpgpu__ ("var", varargin{:});
endfunction

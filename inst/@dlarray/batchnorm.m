## [Y, MU, SIGMASQ] = batchnorm (X, OFFSET, SCALE)
## [Y, MU, SIGMASQ] = batchnorm (X, OFFSET, SCALE, MU, SIGMASQ)
## Y = batchnorm (X, OFFSET, SCALE, MU, SIGMASQ)
## ... = batchnorm (..., NAME, VALUE, ...)
##
## Give each channel of the dlarray X the mean OFFSET and the deviation SCALE.
##
## The first form uses the mean and the population variance of X, and returns them.
## So does the second, but it returns the running statistics, moved towards those
## by "MeanDecay" and "VarianceDecay", which are 0.1.  The third, with one output,
## uses the given statistics.  "Epsilon", which is 1e-5, is added to the variance.
## "DataFormat" labels an unformatted X.
##
## Example:
##   [y, mu, sigmasq] = batchnorm (dlarray (rand (2, 6), "CB"), [0 0], [1 1])
##
## See also: dlarray.

function varargout = batchnorm (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("batchnorm", varargin{:});
endfunction

## S = pagesvd (X)
## [U, S, V] = pagesvd (X)
## [...] = pagesvd (X, OPTION, ...)
##
## The singular value decomposition of each page of X.
##
## X is a finite floating-point or logical array, on the host or the device.
## With one output, each page of S is a column of singular values; otherwise it
## is a diagonal matrix.  The option "vector" or "matrix" chooses either form,
## and "econ" leaves out the vectors that no singular value multiplies.
##
## Example:
##
##   [u, s, v] = pagesvd (gpuarray (rand (5, 3, 1000)), "econ", "vector");
##
## See also: svd, pageeig, pagemtimes.

function varargout = pagesvd (x, varargin)
  if (nargin == 1 && nargout < 2 && isgpuarray (x) && isfloat (x) && ! issparse (x))
    ## The checks below would take as long as thousands of small pages do.
    varargout = {__cpgpu__("pagesvd", x, false, false)};
    return;
  elseif (nargin < 1 || nargout > 3)
    error ("Octave:invalid-fun-call", "pagesvd: takes an array, and gives up to three");
  endif
  check_pages ("pagesvd", x);
  [vector, matrix, economy] = page_options ("pagesvd", varargin, {"vector", "matrix", "econ"});

  if (isgpuarray (x))
    [varargout{1:max (nargout, 1)}] = __cpgpu__ ("pagesvd", x, economy, vector);
  elseif (! all (isfinite (x(:))))
    error ("pagesvd: cannot take SVD of matrix containing Inf or NaN values");
  else
    decompose = @(page) host_svd (page, economy, vector);
    [varargout{1:max (nargout, 1)}] = each_page ("pagesvd", decompose, x);
  endif

  if (nargout < 2 && matrix)
    s = varargout{1};
    lengths = merge (economy, [1, 1] * rows (s), size (x, 1:2));
    varargout{1} = postpad (s, lengths(1), 0, 1) .* full (eye (lengths));
  endif
endfunction

function [u, s, v] = host_svd (x, economy, vector)
  if (nargout < 2)
    u = svd (x);
    return;
  elseif (economy)
    [u, s, v] = svd (x, "econ");
  else
    [u, s, v] = svd (x);
  endif
  if (vector)
    count = min (size (s));
    s = diag (s(1:count, 1:count))(:);
  endif
endfunction

## D = pageeig (X)
## [V, D, W] = pageeig (X)
## [...] = pageeig (X, OPTION, ...)
##
## The eigenvalues, and right and left eigenvectors, of each page of X.
##
## X is a finite floating-point array with square pages, on the host or the
## device.  The options are those of eig: "vector" or "matrix" for the form of
## D, and "balance" or "nobalance".  The device takes the pages together if all
## are Hermitian.  Otherwise the host takes small ones, and the device large ones
## one at a time.
##
## Example:
##
##   x = gpuarray (rand (3, 3, 1000));
##   d = pageeig (x + pagetranspose (x));   # 3x1x1000
##
## See also: eig, pagesvd, pagemtimes.

function varargout = pageeig (x, varargin)
  if (nargin < 1 || nargout > 3)
    error ("Octave:invalid-fun-call", "pageeig: takes an array, and gives up to three");
  endif
  check_pages ("pageeig", x, true);
  words = {"vector", "matrix", "balance", "nobalance"};
  [~, ~, balance, no_balance] = page_options ("pageeig", varargin, words);
  if (balance && no_balance)
    error ('pageeig: give only one of "balance" and "nobalance"');
  endif

  if (islogical (x))
    x = double (x);
  endif
  varargout = cell (1, max (nargout, 1));
  if (isgpuarray (x) && ! isempty (x) && ndims (x) > 2)
    [varargout{:}] = __cpgpu__ ("pageeig", x, varargin{:});
    if (! islogical (varargout{1}))
      return;
    endif
  endif
  if (! all (isfinite (x(:))))
    error ("pageeig: X must not contain Inf or NaN values");
  elseif (rows (x) == 0)
    varargout(:) = {1 * x};
  else
    [varargout{:}] = each_factored ("pageeig", @(page) eig (page, varargin{:}), x);
  endif
endfunction

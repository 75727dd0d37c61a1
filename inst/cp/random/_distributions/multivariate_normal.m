## Y = cp.random.multivariate_normal (MEAN, COV, SIZE, "check_valid", "ignore", "tol", 1e-8,
##                                    "method", "cholesky", "dtype", "float64")
##
## Normal vectors with this mean and covariance, along a last axis that follows
## those of SIZE.  Each argument can be given by its name in lower case.
##
## "method" is how COV is factored: "cholesky", "eigh" or "svd".  A matrix that
## has no Cholesky factor, such as a singular one, is factored by "eigh".  If COV
## is not symmetric and positive semidefinite to within "tol", "check_valid" says
## whether to "ignore" that, to "warn", or to "raise" an error.
##
## Example:
##   cp.random.multivariate_normal ([0 10], [2 1; 1 2], 3)

function y = multivariate_normal (varargin)
  name = "random.multivariate_normal";
  [centre, covariance, asked, check, tolerance, method, dtype] = ...
    read_keywords (name, varargin, "mean", [], "cov", [], "size", [], "check_valid", "ignore",
                   "tol", 1e-8, "method", "cholesky", "dtype", "float64");
  one_of (name, "check_valid", check, {"ignore", "warn", "raise"});
  one_of (name, "method", method, {"cholesky", "eigh", "svd"});
  if (is_none (centre) || is_none (covariance))
    error ('cp.%s: needs "mean" and "cov"', name);
  elseif (! any (strcmp (dtype, {"float32", "float64"})))
    error ('cp.%s: "dtype" must be float32 or float64', name);
  elseif (iscomplex (centre) || iscomplex (covariance))
    error ("cp.%s: the parameters must be real numbers", name);
  endif
  centre = cp.atleast_1d (cp.asarray (centre, dtype));
  covariance = cp.asarray (covariance, dtype);
  if (covariance.ndim == 0)
    covariance = cp.atleast_2d (covariance);
  endif
  n = centre.size;
  if (centre.ndim != 1 || ! isequal (covariance.shape, [n, n]))
    error ('cp.%s: "mean" must be a vector, and "cov" a square matrix of its length', name);
  endif
  shape = [whole_numbers(name, '"size"', asked, 0), n];

  root = square_root (covariance, method);
  if (! (strcmp (check, "ignore")
         || cp.allclose (cp.matmul (root, root.T), covariance, allowed (tolerance, dtype),
                         allowed (tolerance, dtype))))
    feval (merge (strcmp (check, "warn"), "warning", "error"),
           'cp.%s: "cov" is not symmetric and positive semidefinite', name);
  endif
  y = cp.matmul (cp.random.standard_normal (shape, dtype), root.T) + centre;
endfunction

function tolerance = allowed (tolerance, dtype)
  tolerance = max (tolerance, 1e-5 * strcmp (dtype, "float32"));
endfunction

function root = square_root (covariance, method)
  if (strcmp (method, "cholesky"))
    try
      root = cp.linalg.cholesky (covariance);
      return;
    catch problem;
      if (isempty (strfind (problem.message, "positive definite")))
        rethrow (problem);
      endif
    end_try_catch
  endif
  if (strcmp (method, "svd"))
    [vectors, values, ~] = cp.linalg.svd (covariance);
  else
    [values, vectors] = cp.linalg.eigh (covariance);
  endif
  root = vectors .* cp.sqrt (cp.abs (values));
endfunction

## A = accumdim (SUBS, VALS, DIM, N, FUNC, FILLVAL)
##
## Combine the slices along DIM that have the same subscript, as Octave's
## accumdim does.  On the device FUNC is one of @sum, @prod, @mean, @sumsq, @any,
## @all and, for real values, @min and @max.  Any other is a host fallback.
##
## Example:
##   accumdim ([1 2 1], gpuarray ([1 2; 3 4; 5 6]), 1, 2, @mean)

function a = accumdim (varargin)
  [job, valid] = read_arguments (varargin{:});
  if (! valid)
    a = __cpgpu_fallback__ ("accumdim", varargin{:});
    return;
  endif
  [a, sizes] = group_statistic (job.name, gpuarray (job.subs), job.n, job.vals, job.dim);
  if (! strcmp (job.name, "sum") || job.fill != 0)
    empty = accumdim (2, zeros (1, underlyingType (job.vals)), 1, 0, job.func, job.fill)(1);
    a = otherwise_use (a, sizes, empty);
  endif
endfunction

function [job, valid] = read_arguments (subs = {}, vals = {}, dim = [], n = 0, func = [], fill = 0,
                                        varargin)
  if (nargin < 3)
    dim = [find(size (vals) > 1, 1), 1](1);
  endif
  if (isempty (func))
    func = @sum;
  endif
  [dim, n, fill] = gather (dim, n, fill);
  if (isempty (fill))
    fill = 0;
  endif
  name = group_function (func, vals, fill);
  is_whole = @(k) isnumeric (k) && isreal (k) && isscalar (k) && isfinite (k) && k == fix (k);
  valid = (nargin <= 6 && any (strcmp (name, {"sum", "prod", "min", "max", "mean", "sumsq", "any", "all"}))
           && strcmp (name, func2str (func)) && is_whole (dim) && dim >= 1 && dim <= ndims (vals)
           && isnumeric (subs) && isreal (subs) && ! issparse (subs) && isvector (subs)
           && ! isempty (subs) && numel (subs) == size (vals, dim) && (isempty (n) || is_whole (n)));
  if (valid)
    largest = largest_subscript (subs);
    if (! any (n))
      n = largest;
    endif
    valid = largest <= n && n < flintmax ();
  endif
  job = struct ("name", name, "subs", {subs}, "vals", {vals}, "dim", {dim}, "n", {n},
                "func", {func}, "fill", {fill});
endfunction

## R = cp.corrcoef (X, "y", Y, "rowvar", true, "dtype", DTYPE)
##
## Pearson's correlations of the variables in X and Y, which are their rows, or
## without "rowvar" their columns.
##
## Example:
##   cp.corrcoef ([0 1 2 4], [2 1 0 0])

function r = corrcoef (x, varargin)
  [y, by_rows, dtype] = read_keywords ("corrcoef", varargin, "y", [], "rowvar", true, "dtype", []);
  c = cp.cov (x, y, by_rows, "dtype", dtype);
  if (c.ndim == 0)
    r = c ./ c;
    return;
  endif
  deviations = cp.sqrt (cp.diagonal (c).real);
  r = c ./ deviations(":, None") ./ deviations;
  if (iscomplex (r))
    parts = cellfun (@(part) __cpgpu_plain__ (cp.clip (part, -1, 1)), {r.real, r.imag},
                     "UniformOutput", false);
    r = __cpgpu_numpy__ (complex (parts{:}), r.shape, r.dtype);
  else
    r = cp.clip (r, -1, 1);
  endif
endfunction

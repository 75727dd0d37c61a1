## SERIES = cp.polynomial.polyutils.as_series (LIST, "trim", true)
##
## A cell of vectors of coefficients in one floating dtype, from a cell of them or
## the rows of an array.  "trim" drops their trailing zeros.
##
## Example:
##   cp.polynomial.polyutils.as_series ({[1 2 0], 3})

function series = as_series (list, varargin)
  name = "polynomial.polyutils.as_series";
  trims = read_keywords (name, varargin, "trim", true);
  series = cellfun (@(c) coefficients_of (name, c), as_list (list), "UniformOutput", false);
  if (any (cellfun (@(c) c.size == 0, series)))
    error ("cp.%s: a series needs at least one coefficient", name);
  elseif (trims)
    series = cellfun (@(c) cp.polynomial.polyutils.trimseq (c), series, "UniformOutput", false);
  endif
  dtype = cp.common_type (series{:});
  series = cellfun (@(c) cp.astype (c, dtype), series, "UniformOutput", false);
endfunction

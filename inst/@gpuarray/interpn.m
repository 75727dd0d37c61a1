## VI = interpn (X1, X2, ..., V, Y1, Y2, ..., METHOD, EXTRAPVAL)
##
## Interpolate in several dimensions, with the arguments of Octave's interpn.  Any
## of the arrays may be a gpuarray.
##
## Example:
##   interpn (gpuarray (magic (4)), [1.5 2.5], [2 3.25])

function vi = interpn (varargin)
  [arrays, options] = split_method (varargin);
  ## Octave's own code would make the missing coordinates on the host.
  if (! isempty (arrays) && isnumeric (arrays{1}))
    lengths = size (arrays{1});
    levels = 1;
    if (numel (arrays) == 2)
      levels = gather (varargin{2});
    endif
    if (numel (arrays) > 2)
      if (! isvector (arrays{1}) && numel (arrays) == numel (lengths) + 1)
        arrays = [unit_grid(lengths), arrays];
      endif
    elseif (isscalar (levels) && isa (levels, "double") && levels == fix (levels))
      points = unit_grid (lengths, levels);
      [points{:}] = ndgrid (points{:});
      arrays = [unit_grid(lengths), arrays(1), points];
    endif
  endif
  vi = builtin ("interpn", arrays{:}, options{:});
endfunction

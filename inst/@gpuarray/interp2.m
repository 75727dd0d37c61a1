## ZI = interp2 (X, Y, Z, XI, YI, METHOD, EXTRAP)
##
## Interpolate in two dimensions, with the arguments of Octave's interp2.  Any of
## the arrays may be a gpuarray.
##
## Example:
##   interp2 (gpuarray (magic (4)), [1.5 2.5], [2; 3.25], "cubic")

function zi = interp2 (varargin)
  zi = __cpgpu__ ("bilinear", varargin{:});
  if (! islogical (zi))
    return;
  endif
  [arrays, options] = split_method (varargin);
  ## Octave's own code would make the missing coordinates on the host.
  if (any (numel (arrays) == 1:3) && isnumeric (arrays{1}) && ismatrix (arrays{1}))
    lengths = size (arrays{1})([2, 1]);
    levels = 1;
    if (numel (arrays) == 2)
      levels = gather (varargin{2});
    endif
    if (numel (arrays) == 3)
      arrays = [unit_grid(lengths), arrays];
    elseif (isscalar (levels) && isa (levels, "double") && any (levels == 0:52))
      points = unit_grid (lengths, levels);
      arrays = [unit_grid(lengths), arrays(1), points(1), {points{2}.'}];
    endif
  endif
  zi = builtin ("interp2", arrays{:}, options{:});
endfunction

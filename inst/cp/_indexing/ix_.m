## [I, J, ...] = cp.ix_ (ROWS, COLUMNS, ...)
##
## Each vector of indices, or mask, along an axis of its own, so that A(I, J, ...)
## has every combination of them.
##
## Example:
##   a = cp.asarray (magic (4)); [i, j] = cp.ix_ ([0 2], [1 3]); a(i, j)

function varargout = ix_ (varargin)
  varargout = varargin;
  for k = 1:nargin
    v = varargin{k};
    if (! isgpuarray (v) && isscalar (v))
      v = cp.ravel (as_operand (v));
    elseif (! isgpuarray (v) && isa (v, "double") && all (v(:) == fix (v(:))))
      v = as_indices ("ix_", "the indices", v);
    endif
    v = with_rank ("ix_", v, 1, 1);
    if (islogical (v))
      v = cp.flatnonzero (v);
    endif
    varargout{k} = along_axis (v, k - 1, nargin);
  endfor
endfunction

## [X, Y, ...] = cp.ogrid (SLICE1, SLICE2, ...)
##
## As cp.mgrid, but each output has length 1 along the other axes, and is left to
## broadcast.
##
## Example:
##   [x, y] = cp.ogrid ("0:2", {0, 1, 0.25})

function varargout = ogrid (varargin)
  if (nargin == 0)
    error ("cp.ogrid: needs at least one slice");
  endif
  vectors = grid_vectors ("ogrid", varargin);
  dtype = cp.result_type (vectors{:});
  for k = numel (vectors):-1:1
    varargout{k} = along_axis (cp.astype (vectors{k}, dtype), k - 1, numel (vectors));
  endfor
endfunction

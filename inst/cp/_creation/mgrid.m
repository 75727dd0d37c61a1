## [X, Y, ...] = cp.mgrid (SLICE1, SLICE2, ...)
## G = cp.mgrid (SLICE1, SLICE2, ...)
##
## The coordinates of every point of a grid: one output for each axis, or all of
## them stacked in one.
##
## A slice is Python's, as text, "0:5" or "0:5, -1:1:9j", or as a cell, {START,
## STOP, STEP}.  STOP is left out, unless STEP is imaginary, and then is the number
## of points.  A vector gives its own elements.
##
## Example:
##   [x, y] = cp.mgrid ("0:2, -1:1:3j")

function varargout = mgrid (varargin)
  if (nargin == 0)
    error ("cp.mgrid: needs at least one slice");
  endif
  vectors = grid_vectors ("mgrid", varargin);
  dtype = cp.result_type (vectors{:});
  vectors = cellfun (@(v) cp.astype (v, dtype), vectors, "UniformOutput", false);
  [varargout{1:numel (vectors)}] = cp.meshgrid (vectors{:}, "indexing", "ij");
  if (nargout <= 1 && numel (vectors) > 1)
    varargout = {cp.stack(varargout)};
  endif
endfunction

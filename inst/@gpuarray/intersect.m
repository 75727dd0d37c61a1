## [C, IA, IB] = intersect (A, B, OPTION, ...)
##
## The intersection of gpuarrays, with the options and outputs of Octave's intersect.
##
## Example:
##   [c, ia, ib] = intersect (gpuarray ([3 1 2]), [2 3 5])

function varargout = intersect (varargin)
  stable = strcmp (varargin, "stable") & (1:nargin) > 2;
  is_plain = nnz (stable) == 1 && (nargin == 3 || (nargin == 4 && any (strcmp (varargin, "rows"))));
  if (! (since_octave (9) && nargout > 1 && is_plain))
    varargout = set_operation ("intersect", nargout, varargin);
    return;
  endif
  ## Octave's own code would put the places in order on the host.
  varargout = set_operation ("intersect", 3, varargin(! stable));
  if (! isempty (varargout{2}))
    [c, ia, ib] = varargout{:};
    [ia, order] = sort (ia);
    varargout = {slice_along(c, 1 + (nargin == 3 && isrow (c)), order), ia, ib(order)};
  endif
endfunction

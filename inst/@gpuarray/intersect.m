## [C, IA, IB] = intersect (A, B, OPTION, ...)
##
## The intersection of gpuarrays, with the options and outputs of Octave's intersect.
##
## Example:
##   [c, ia, ib] = intersect (gpuarray ([3 1 2]), [2 3 5])

function varargout = intersect (varargin)
  varargout = set_operation ("intersect", nargout, varargin);
endfunction

## [C, IA, IB] = union (A, B, OPTION, ...)
##
## The union of gpuarrays, with the options and outputs of Octave's union.
##
## Example:
##   union (gpuarray ([3 1]), [2 1], "stable")

function varargout = union (varargin)
  varargout = set_operation ("union", nargout, varargin);
endfunction

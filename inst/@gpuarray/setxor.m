## [C, IA, IB] = setxor (A, B, OPTION, ...)
##
## The symmetric difference of gpuarrays, with the options and outputs of Octave's setxor.
##
## Example:
##   setxor (gpuarray ([1 2 3]), [3 4])

function varargout = setxor (varargin)
  varargout = set_operation ("setxor", nargout, varargin);
endfunction

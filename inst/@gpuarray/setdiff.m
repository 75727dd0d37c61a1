## [C, IA] = setdiff (A, B, OPTION, ...)
##
## The set difference of gpuarrays, with the options and outputs of Octave's setdiff.
##
## Example:
##   setdiff (1:5, gpuarray ([2 4]))

function varargout = setdiff (varargin)
  varargout = set_operation ("setdiff", nargout, varargin);
endfunction

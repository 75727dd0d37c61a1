## [Y, I, J] = unique (X, OPTION, ...)
##
## The distinct elements of a gpuarray, with the options and outputs of Octave's
## unique.
##
## Example:
##   [y, i, j] = unique (gpuarray ([3 1 3]))

function varargout = unique (varargin)
  varargout = set_operation ("unique", nargout, varargin);
endfunction

## [Y, I, J] = unique (X, OPTION, ...)
##
## The distinct elements of a gpuarray, with the options and outputs of Octave's
## unique.
##
## Example:
##   [y, i, j] = unique (gpuarray ([3 1 3]))

function varargout = unique (varargin)
  done = false;
  if (nargout <= 3)
    [done, varargout{1:max (nargout, 1)}] = __cpgpu__ ("plain_unique", varargin{:});
  endif
  if (! done)
    varargout = set_operation ("unique", nargout, varargin);
  endif
endfunction

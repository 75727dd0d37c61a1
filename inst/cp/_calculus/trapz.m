## S = cp.trapz (Y, ...)
##
## An old name for cp.trapezoid.
##
## Example:
##   cp.trapz ([1 2 4])

function s = trapz (y, varargin)
  s = cp.trapezoid (y, varargin{:});
endfunction

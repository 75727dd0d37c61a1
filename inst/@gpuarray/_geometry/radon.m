## [R, XP] = radon (I)
## [R, XP] = radon (I, DEGREES)
##
## The Radon transform of a matrix, as the image package computes it: a column of
## R for each angle, by default 0:179, and a row for each distance XP from the
## centre.
##
## Example:
##   [R, xp] = radon (gpuarray (magic (4)), [0 45 90])

function varargout = radon (varargin)
  [varargout{1:max(nargout, 1)}] = __cpgpu__ ("radon", varargin{:});
endfunction

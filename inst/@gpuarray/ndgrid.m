## [Y1, Y2, ...] = ndgrid (X1, X2, ...)
## [Y1, Y2, ...] = ndgrid (X)
##
## Coordinate grids in any number of dimensions, which are all gpuarrays if one
## vector is.  They take no memory until they are stored.
##
## Example:
##   [rows, columns] = ndgrid (gpuarray (1:3), 1:2)

function varargout = ndgrid (varargin)
  usable = @(x) is_full_vector (x) || (isnumeric (x) && length (x) == 0);
  if ((nargin > 1 && nargout > nargin) || ! all (cellfun (usable, varargin)))
    [varargout{1:max (nargout, 1)}] = __cpgpu_fallback__ ("ndgrid", varargin{:});
  else
    count = max (nargin, nargout);
    varargout = grids (varargin(min (1:count, nargin)), 1:count);
  endif
endfunction

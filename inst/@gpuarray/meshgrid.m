## [XX, YY] = meshgrid (X, Y)
## [XX, YY, ZZ] = meshgrid (X, Y, Z)
##
## Coordinate grids, which are all gpuarrays if one vector is.  They take no
## memory until they are stored.
##
## Example:
##   [xx, yy] = meshgrid (gpuarray (1:3), 1:2)

function varargout = meshgrid (varargin)
  if (nargin > 3 || nargout > 3 || ! all (cellfun (@is_full_vector, varargin)))
    [varargout{1:max (nargout, 1)}] = __cpgpu_fallback__ ("meshgrid", varargin{:});
  else
    count = max ([nargin, nargout, 2]);
    varargout = grids (varargin(min (1:count, nargin)), [2, 1, 3](1:count));
  endif
endfunction

## [ERR, X1, X2, ...] = common_size (X1, X2, ...)
##
## Octave's common_size.  Scalars that take the size of a gpuarray are repeated
## on the device, where that costs no memory, rather than on the host.
##
## Example:
##   [~, x, mu] = common_size (gpuarray (1:3), 0)

function [err, varargout] = common_size (varargin)
  is_scalar = cellfun ("numel", varargin) == 1;
  arrays = varargin(! is_scalar);
  if (nargout > 1 && ! isempty (arrays) && size_equal (arrays{:}) && ! isempty (arrays{1})
      && any (cellfun (@(x) isgpuarray (x) && ! issparse (x), arrays)))
    for k = find (is_scalar)
      x = varargin{k};
      if ((isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x))
        varargin{k} = repmat (gpuarray (x), size (arrays{1}));
      endif
    endfor
  endif
  [err, varargout{1:nargout - 1}] = builtin ("common_size", varargin{:});
endfunction

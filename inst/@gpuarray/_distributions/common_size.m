## [ERR, X1, X2, ...] = common_size (X1, X2, ...)
##
## Octave's common_size.  A host scalar that takes the size of a large gpuarray
## becomes a resident array, which costs no memory, rather than fill the host's.
##
## Example:
##   [~, x, mu] = common_size (gpuarray (1:3), 0)

function [err, varargout] = common_size (varargin)
  ## From this size, the arrays that the caller then makes with `zeros` can take
  ## a mask from the device without reading it.
  least = 2^17;
  is_scalar = cellfun ("numel", varargin) == 1;
  arrays = varargin(! is_scalar);
  if (nargout > 1 && ! isempty (arrays) && size_equal (arrays{:}) && numel (arrays{1}) >= least
      && any (cellfun (@(x) isgpuarray (x) && ! issparse (x), arrays)))
    for k = find (is_scalar)
      x = varargin{k};
      if (isfloat (x) && isreal (x) && ! issparse (x) && ! isgpuarray (x))
        varargin{k} = zeros (size (arrays{1}), class (x));
        varargin{k}(:) = repmat (gpuarray (x), size (arrays{1}));
      endif
    endfor
  endif
  [err, varargout{1:nargout - 1}] = builtin ("common_size", varargin{:});
endfunction

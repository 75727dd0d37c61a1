## Y = upfirdn (X, H, P, Q)
##
## Upsample a vector, or each column of X, by P, filter it with H, and keep every
## Qth sample.  As in the signal package, Y is double.
##
## Example:
##   upfirdn (gpuarray ([1 2 3]), [0.5 1 0.5], 2, 1)

function y = upfirdn (varargin)
  outputs = [];
  if (nargin == 4 && all (cellfun (@__cpgpu_signals__.is_signal, varargin))
      && (ismatrix (varargin{1}) || ! isinteger (varargin{1})))
    [x, h, up, down] = varargin{:};
    up = __cpgpu_signals__.whole_number (double (up), 1);
    down = __cpgpu_signals__.whole_number (double (down), 1);
    x = double (gpuarray (x))(:, :);
    dimension = 1 + (rows (x) == 1 && columns (x) > 1);
    outputs = ceil (((size (x, dimension) - 1) * up + numel (h)) ./ down);
  endif
  if (isempty (outputs) || outputs < 0 || isempty (h))
    y = __cpgpu_fallback__ ("upfirdn", varargin{:});
  else
    y = __cpgpu__ ("change_rate", real (double (h)), x, dimension, [up, down, 0, outputs]);
  endif
endfunction

## [X, N, IS_ROW] = wave_arguments (X, N)
##
## The arguments of dct and idct: X as columns on the device, and how many points
## each result has.  N is empty if they are not usual.

function [x, n, is_row] = wave_arguments (x, varargin)
  n = [];
  is_row = rows (x) == 1;
  if (nargin > 2 || ! (__cpgpu_signals__.is_signal (x) && (is_row || ismatrix (x))))
    return;
  endif
  x = gpuarray (x);
  if (is_row)
    x = x(:);
  endif
  n = __cpgpu_signals__.whole_number ([varargin, {rows(x)}]{1}, 1);
endfunction

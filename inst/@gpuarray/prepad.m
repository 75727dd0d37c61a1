## Y = prepad (X, L, C, DIM)
##
## Pad a gpuarray with C at its start, or cut it there, to the length L along DIM.
##
## Example:
##   prepad (gpuarray (1:3), 5)

function y = prepad (varargin)
  y = pad_to_length ("prepad", varargin{:});
endfunction

## Y = postpad (X, L, C, DIM)
##
## Pad a gpuarray with C at its end, or cut it there, to the length L along DIM.
##
## Example:
##   postpad (gpuarray (1:3), 5)

function y = postpad (varargin)
  y = pad_to_length ("postpad", varargin{:});
endfunction

## C = together (X1, X2, ...)
##
## The arguments in a cell, with the device arrays among them evaluated at once.
## Those of one shape then share a kernel, so a test compiles fewer.

function varargin = together (varargin)
  if (any (cellfun (@isgpuarray, varargin)))
    wait (gpuDevice ());
  endif
endfunction

## DATA = extractdata (X)
##
## Return the elements of the dlarray X: a gpuarray if one had a part in them, and
## otherwise a host array.  No gradient of dlgradient's passes through them.  That of
## cpgpu.grad does, so that it can differentiate a function that uses layers.
##
## Example:
##   extractdata (dlarray ([1 2 3]) * 2)
##
## See also: dlarray, gather.

function data = extractdata (x)
  data = __cpgpu_extractdata__ (x);
endfunction

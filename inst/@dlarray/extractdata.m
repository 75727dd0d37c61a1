## DATA = extractdata (X)
##
## Return the elements of the dlarray X: a gpuarray if one had a part in them, and
## otherwise a host array.  No gradient passes through them.
##
## Example:
##   extractdata (dlarray ([1 2 3]) * 2)
##
## See also: dlarray, gather.

function data = extractdata (x)
  data = __cpgpu_tape__ ("stop", x.data);
  if (x.is_gpuarray)
    data = gpuarray (data);  # "load" leaves it on the host
  else
    data = gather (data);
  endif
endfunction

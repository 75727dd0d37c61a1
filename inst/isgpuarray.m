## YES = isgpuarray (X)
##
## Return true if X is a device array.
##
## Example:
##   isgpuarray (gpuarray (1) + 1)
##
## See also: gpuarray, existsOnGPU, underlyingType.

function yes = isgpuarray (x)
  yes = isa (x, "gpuarray");
endfunction

## YES = existsOnGPU (X)
##
## Return true if X is a device array.  Unlike MATLAB's, these outlast a reset of
## the device.
##
## Example:
##   existsOnGPU (gpuarray (1))
##
## See also: isgpuarray, gpuDevice.

function yes = existsOnGPU (x)
  yes = isgpuarray (x);
endfunction

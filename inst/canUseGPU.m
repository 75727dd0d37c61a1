## YES = canUseGPU ()
##
## Return true if device arrays run on a GPU, and false on the cpu back end.
##
## Example:
##   x = rand (100);
##   if (canUseGPU ())
##     x = gpuarray (x);
##   endif
##
## See also: cpgpu.backend, gpuDeviceCount.

function yes = canUseGPU ()
  yes = strcmp (cpgpu.backend (), "cuda");
endfunction

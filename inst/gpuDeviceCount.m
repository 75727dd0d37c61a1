## N = gpuDeviceCount ()
## N = gpuDeviceCount (WHICH)
##
## Return the number of CUDA devices, which is 0 on the cpu back end.  WHICH is
## "all" or "available"; both give the same number.
##
## Example:
##   printf ("%d GPUs\n", gpuDeviceCount ());
##
## See also: gpuDevice, canUseGPU.

function n = gpuDeviceCount (which = "all")
  if (! any (strcmp (which, {"all", "available"})))
    error ('gpuDeviceCount: WHICH must be "all" or "available"');
  endif
  n = __cpgpu__ ("device_count");
endfunction

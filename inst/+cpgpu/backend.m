## NAME = cpgpu.backend ()
##
## Return the back end that runs device arrays: "cuda" or "cpu".
##
## It is "cuda" if there is a usable GPU.  Set the environment variable
## CPGPU_BACKEND before the first use to force one.
##
## Example:
##   printf ("running on %s\n", cpgpu.backend ());
##
## See also: gpuDevice, canUseGPU.

function name = backend ()
  name = __cpgpu__ ("backend");
endfunction

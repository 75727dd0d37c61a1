## cp.show_config ()
##
## Print the device that arrays are on, and the versions of its driver and toolkit.
## cpgpu.doctor says more.
##
## Example:
##   cp.show_config ()

function show_config ()
  disp (gpuDevice ());
endfunction

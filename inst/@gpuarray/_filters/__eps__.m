## E = __eps__ (X)
##
## The image package's name for eps (X), through which imregionalmax runs on the device.
##
## Example:
##   __eps__ (gpuarray ([1 1024]))

function e = __eps__ (x)
  e = eps (x);
endfunction

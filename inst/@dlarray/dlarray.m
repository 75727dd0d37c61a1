## X = dlarray (DATA)
## X = dlarray (DATA, FORMAT)
##
## MATLAB's array for deep learning, which dlfeval traces.  DATA is single, double
## or logical, on the host or the device.  The work is done on the device in any case.
##
## FORMAT has a label for each dimension: S (spatial), C (channel), B (batch),
## T (time) or U (unspecified), with C, B and T at most once.  The dimensions are
## permuted into that order.  A vector may have a single label.  Elementwise
## operators match the dimensions of formatted operands by their labels.
##
## Beside Octave's usual functions, its methods are dims, finddim, stripdims,
## extractdata, dlgradient, fullyconnect, dlconv, dltranspconv, maxpool, avgpool,
## batchnorm, relu, leakyrelu, sigmoid, softmax, crossentropy and mse.  Each has
## help, as in "help @dlarray/dlconv".
##
## Example:
##   x = dlarray (rand (5, 3), "BC") + dlarray ([1 2 3], "C")
##
## See also: dlfeval, isdlarray, adamupdate, sgdmupdate.

function x = dlarray (varargin)
  if (nargin > 0)
    x = __cpgpu__ ("dlarray", varargin{:});
  else
    ## This is how "load" learns the fields, and only "class" can tell it.
    x = class (struct (__cpgpu__ ("dlarray", [])), "dlarray");
  endif
endfunction

## [P, VELOCITY] = sgdmupdate (P, GRADIENTS, VELOCITY)
## [P, VELOCITY] = sgdmupdate (..., RATE, MOMENTUM)
##
## Take a step of gradient descent with momentum: VELOCITY becomes
## MOMENTUM * VELOCITY - RATE * GRADIENTS, and is added to P.  The parameters P are
## a dlarray or an array, or cells and structs of them, and the next two arguments
## have their form.  VELOCITY is [] at first.  RATE is 0.01, and MOMENTUM 0.9.
##
## Example:
##   [p, velocity] = sgdmupdate ({dlarray([1 2])}, {[0.5 -1]}, [])
##
## See also: adamupdate, dlfeval.

function varargout = sgdmupdate (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("sgdmupdate", varargin{:});
endfunction

## G = cpgpu.grad (F)
## G = cpgpu.grad (F, WHICH)
##
## Make the function that gives the gradient of F, whose result is a real scalar.
##
## G takes F's arguments, and gives the gradient by the first.  If WHICH lists
## several arguments, G has an output for each.
##
## Such an argument is a floating-point array (on the host, a gpuarray or a cp
## array), or cells and structs of them.  F gets it on the device, and its
## gradient has the form that it came in.  The gradient by a complex Z is that by
## real (Z) plus i times that by imag (Z).
##
## F needs no rewriting: it may branch, loop, call other functions, and write
## into arrays.  It may call G, or any other gradient, for higher derivatives.
## What cannot be differentiated is an error that names the function and the line.
##
## Example:
##   g = cpgpu.grad (@(x, p) sum (sin (x) .^ p));
##   g ([0.1 0.2 0.3], 2)
##
## See also: cpgpu.value_and_grad, cpgpu.vjp, cpgpu.jacobian, cpgpu.checkpoint,
## cpgpu.custom_gradient, cpgpu.stop_gradient.

function g = grad (varargin)
  [f, which] = __cpgpu_package__.gradient_request ("cpgpu.grad", varargin{:});
  run = @gradients;
  g = @(varargin) run (f, which, varargin);
endfunction

function varargout = gradients (f, which, args)
  if (nargout > numel (which))
    error ("Octave:invalid-fun-call", "cpgpu.grad: there are %d gradients, not %d", numel (which),
           nargout);
  endif
  [y, tape, x, given] = __cpgpu_tape__ ("record", "cpgpu.grad", f, which, args);
  wanted = 1:max (nargout, 1);
  varargout = __cpgpu_tape__ ("gradient", tape, y, [], x(wanted), "last", given(wanted));
endfunction

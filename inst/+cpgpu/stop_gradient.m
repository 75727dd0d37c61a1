## Y = cpgpu.stop_gradient (X)
##
## The values of X as a constant, through which no gradient flows.
##
## X may be cells and structs of arrays.  Y can be gathered, and given to functions
## that cannot be differentiated.  Outside a gradient, Y is X.
##
## Example:
##   g = cpgpu.grad (@(x) sum (x .* cpgpu.stop_gradient (x)));
##   g ([1 2 3])
##
## See also: cpgpu.grad, cpgpu.custom_gradient.

function y = stop_gradient (x)
  if (nargin != 1)
    error ("Octave:invalid-fun-call", "cpgpu.stop_gradient: takes one argument");
  endif
  y = __cpgpu_tape__ ("stop", x);
endfunction

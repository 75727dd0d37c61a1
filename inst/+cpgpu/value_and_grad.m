## G = cpgpu.value_and_grad (F)
## G = cpgpu.value_and_grad (F, WHICH)
##
## Make a function that gives the value of F, and then its gradients as
## cpgpu.grad does.
##
## The value is on the host if all the arguments WHICH are.  Gradients that are
## not asked for are not computed.  So G suits fminunc with "GradObj".
##
## Example:
##   f = @(x) sum (100 * (x(2:end) - x(1:end-1) .^ 2) .^ 2 + (1 - x(1:end-1)) .^ 2);
##   x = fminunc (cpgpu.value_and_grad (f), zeros (4, 1), optimset ("GradObj", "on"))
##
## See also: cpgpu.grad, cpgpu.vjp.

function g = value_and_grad (varargin)
  [f, which] = __cpgpu_package__.gradient_request ("cpgpu.value_and_grad", varargin{:});
  run = @value_and_gradients;
  g = @(varargin) run (f, which, varargin);
endfunction

function [y, varargout] = value_and_gradients (f, which, args)
  if (nargout > 1 + numel (which))
    error ("Octave:invalid-fun-call", "cpgpu.value_and_grad: there are %d gradients, not %d",
           numel (which), nargout - 1);
  endif
  [y, tape, x, given] = __cpgpu_tape__ ("record", "cpgpu.value_and_grad", f, which, args);
  varargout = __cpgpu_tape__ ("gradient", tape, y, [], x(1:nargout-1), "last", given(1:nargout-1));
  y = __cpgpu_tape__ ("result", y, given);
endfunction

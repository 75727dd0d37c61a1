## [Y, BACK] = cpgpu.vjp (F, X1, X2, ...)
##
## Call F (X1, X2, ...), and make the function that sends a gradient back
## through that call: a vector-Jacobian product.
##
## Y may be an array of any size, or cells and structs of arrays.  With DY of
## the same form, [DX1, DX2, ...] = BACK (DY) gives the gradients of
## sum (real (conj (DY(:)) .* Y(:))), each in the form of its argument.  BACK may
## be called many times, and keeps the values that it needs until it is cleared.
##
## Y is on the host if all the arguments are.
##
## Example:
##   [y, back] = cpgpu.vjp (@(A, x) tanh (A * x), [1 2; 3 4] / 10, [1; -1]);
##   [dA, dx] = back ([1; 0])
##
## See also: cpgpu.grad, cpgpu.jacobian.

function [y, back] = vjp (f = [], varargin)
  if (! is_function_handle (f))
    f = __cpgpu_package__.gradient_request ("cpgpu.vjp", f);
  endif
  [traced, tape, x, given] = __cpgpu_tape__ ("record", "cpgpu.vjp", f, 1:numel (varargin),
                                             varargin);
  y = __cpgpu_tape__ ("result", traced, given);
  run = @gradients;
  back = @(dy) run (tape, traced, dy, x, given);
endfunction

function varargout = gradients (tape, y, dy, x, given)
  if (nargout > numel (x))
    error ("Octave:invalid-fun-call", "cpgpu.vjp: there are %d gradients, not %d", numel (x),
           nargout);
  endif
  wanted = 1:min (max (nargout, 1), numel (x));
  varargout = __cpgpu_tape__ ("gradient", tape, {y}, {dy}, x(wanted), "keep", given(wanted));
endfunction

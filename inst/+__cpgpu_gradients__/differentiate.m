## [Y, DX] = __cpgpu_gradients__.differentiate (NAME, F, WHICH, ARGS, WANTED)
##
## The cell DX of the gradients of F (ARGS{:}) by the first WANTED of the
## arguments WHICH.  Y is the function's value, on the device.

function [y, dx] = differentiate (name, f, which, args, wanted)
  if (wanted > numel (which))
    error ("Octave:invalid-fun-call", "%s: there are %d gradients, not %d", name, numel (which),
           wanted);
  endif
  [y, tape, x, given] = __cpgpu_gradients__.record (name, f, which, args);
  dx = __cpgpu_tape__ ("gradient", tape, y, [], x(1:wanted), "last", given(1:wanted));
endfunction

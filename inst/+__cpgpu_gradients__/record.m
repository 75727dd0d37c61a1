## [Y, TAPE, X, GIVEN] = __cpgpu_gradients__.record (NAME, F, WHICH, ARGS)
##
## Call F (ARGS{:}) with the arguments WHICH on a new tape, and close that.  The
## cell X has those arguments as they were traced, and GIVEN as they came.

function [y, tape, x, given] = record (name, f, which, args)
  if (any (which > numel (args)))
    error ("Octave:invalid-fun-call", "%s: argument %d is to be differentiated, but there are %d",
           name, max (which), numel (args));
  endif
  x = given = args(which);
  ## An error or an interrupt clears this, which closes it.
  tape = __cpgpu_tape__ ("open");
  for k = 1:numel (x)
    [x{k}, count] = __cpgpu_tape__ ("watch", tape, x{k});
    if (count == 0 && ! strcmp (name, "cpgpu.vjp"))
      error ("cpgpu:gradient", "%s: argument %d holds no floating-point array", name, which(k));
    endif
  endfor
  args(which) = x;
  y = __cpgpu_tape__ ("full", f (args{:}));
  __cpgpu_tape__ ("close", tape);
endfunction

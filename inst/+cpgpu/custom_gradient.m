## G = cpgpu.custom_gradient (F)
##
## Make a function whose gradient comes from a rule of your own.
##
## [Y, BACK] = F (X1, X2, ...) gives the result and the rule.  G gives only Y.
## [DX1, DX2, ...] = BACK (DY) gives the gradient by each argument from that by
## Y.  A gradient of [] stands for zeros, and BACK is asked for no more outputs
## than are needed.  Y and the arguments may be cells and structs of arrays.
##
## F gets constants, so it may gather them, fall back to the host or launch
## kernels.  It must get every traced value as an argument.  For a second
## derivative F is called again with traced values, and BACK is differentiated.
##
## Example:
##   ## Rounds, but passes the gradient straight through.
##   snap = cpgpu.custom_gradient (@(x) deal (round (x), @(dy) dy));
##   g = cpgpu.grad (@(x) sum (snap (x) .^ 2));
##   g ([0.9 2.2])
##
## See also: cpgpu.grad, cpgpu.stop_gradient.

function g = custom_gradient (f = [])
  f = __cpgpu_package__.gradient_request ("cpgpu.custom_gradient", f);
  run = @apply;
  g = @(varargin) run (f, varargin);
endfunction

function y = apply (f, args)
  constants = __cpgpu_tape__ ("stop", args);
  [y, back] = f (constants{:});
  if (! is_function_handle (back))
    error ("cpgpu.custom_gradient: the second output of F must be a function handle");
  elseif (__cpgpu_tape__ ("traced", y))
    error ("cpgpu:gradient",
           "cpgpu.custom_gradient: F uses a traced value that is not among its arguments");
  endif
  count = numel (args);
  while (count > 0 && ! __cpgpu_tape__ ("traced", args{count}))
    count--;
  endwhile
  run = @gradients;
  y = __cpgpu_tape__ ("attach", "cpgpu.custom_gradient", y, args(1:count),
                      @(dy) run (f, args, back, dy, count));
endfunction

function dx = gradients (f, args, back, dy, count)
  ## What BACK holds is constant, so an outer tape would not see it change.
  if (__cpgpu_tape__ ("traced", args))
    [~, back] = f (args{:});
  endif
  dx = cell (1, count);
  try
    [dx{:}] = back (dy);
  catch problem
    ## As `@(dy) deal (a, b)` does, when one output is wanted.
    if (count == numel (args) || ! strncmp (problem.message, "deal: ", 6))
      rethrow (problem);
    endif
    [dx{1:numel (args)}] = back (dy);
    dx = dx(1:count);
  end_try_catch
endfunction

## SECONDS = gputimeit (F)
## SECONDS = gputimeit (F, OUTPUTS)
##
## Return the median time of a call F (), with all the device work that its
## results wait for.  A first call, which compiles the kernels, is not timed.
## OUTPUTS is how many results to ask for; by default, one if F has any.
##
## Example:
##   x = gpuarray (1:1e5);
##   gputimeit (@() sum (sqrt (x)))
##
## See also: gpuDevice.

function seconds = gputimeit (f, outputs = 0)
  if (! is_function_handle (f))
    error ("gputimeit: F must be a function handle");
  elseif (! (isnumeric (outputs) && isscalar (outputs) && isindex (outputs + 1)))
    error ("gputimeit: OUTPUTS must be a whole number that is not negative");
  endif

  time_once (f, outputs);
  times = [];
  while (numel (times) < 3 || (sum (times) < 0.1 && numel (times) < 200))
    times(end+1) = time_once (f, outputs);
  endwhile
  seconds = median (times);
endfunction

## Work that no variable holds is never run, so the results are kept until the wait.
function seconds = time_once (f, outputs)
  __cpgpu__ ("wait");
  start = tic ();
  [results{1:outputs}] = f ();
  __cpgpu__ ("wait");
  seconds = toc (start);
endfunction

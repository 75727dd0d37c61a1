function time_crossover ()
  ## Time one expression on the host and on the device as it grows, to see where the device wins.
  work = @(x) sum (exp (-x .* x) + 2 * x);
  printf ("\n%-10s %9s %9s %12s\n", "elements", "host us", "device us", "with upload");
  for n = [300, 1e3, 3e3, 1e4, 3e4, 1e5]
    x = spread (n, 1);
    g = gpuarray (x);
    printf ("%-10d %9.1f %9.1f %12.1f\n", n, microseconds (@() work (x)), microseconds (@() gather (work (g))),
            microseconds (@() gather (work (gpuarray (x)))));
  endfor
endfunction

function us = microseconds (f)
  times = zeros (1, 400);
  for k = 1:numel (times)
    start = tic ();
    f ();
    times(k) = 1e6 * toc (start);
  endfor
  us = median (times);
endfunction

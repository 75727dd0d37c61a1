function time_host_code (loaded)
  ## Time scalar code with many calls of built-in functions, where wrapping them would show most.
  if (loaded)
    addpath (getenv ("PACKAGE"));
    kept = gpuarray (1:3);
  endif
  ms = zeros (1, 5);
  for run = 1:numel (ms)
    start = tic ();
    total = 0;
    for k = 1:1e4
      v = [k, mod(k, 7), zeros(1, 2)];
      total += sum (abs (v)) + max (v) * numel (sprintf ("%d", k)) + strcmp (class (v), "double");
    endfor
    ms(run) = 1e3 * toc (start);
  endfor
  printf ("host_code\t%.3f\t%.3f\t%.9g\n", ms(1), min (ms), total);
endfunction

function time_branching ()
  ## Time a loop whose work never repeats, fused and unfused, the first run included.
  printf ("\nA loop with a random branch, in ms:\n");
  before = getenv ("CPGPU_FUSION");
  restore = onCleanup (@() setenv ("CPGPU_FUSION", before));
  y = scattered (1e6, 1);
  gather (sum (y));
  ms = zeros (2, 4);
  for fusion = [0, 1]
    setenv ("CPGPU_FUSION", num2str (fusion));
    rand ("state", 1);
    for run = 1:columns (ms)
      start = tic ();
      wander (y + 1, y);
      ms(fusion+1,run) = 1e3 * toc (start);
    endfor
    printf ("%-8s%s\n", merge (fusion, "fused", "unfused"), sprintf (" %8.2f", ms(fusion+1,:)));
  endfor
  printf ("Fused takes %.2f times as long at first, and %.2f later.\n",
          ms(2,1) / ms(1,1), median (ms(2,2:end)) / median (ms(1,2:end)));
endfunction

function wander (x, y)
  for k = 1:1000
    if (rand () < 0.5)
      x = x + y;
    else
      x = x * 0.5;
    endif
    if (mod (k, 50) == 0)
      gather (sum (x));
    endif
  endfor
endfunction

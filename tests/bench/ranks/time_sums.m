function time_sums (cases)
  ## On each rank. For each row of CASES, rank 1 prints the median time of a call. The first two
  ## rounds connect the ranks and fill the memory pool.
  device = gpuDevice ();
  for item = cases'
    [count, calls, rounds] = num2cell (item){:};
    x = ones (count, 1, "single", "gpuArray") * spmdIndex ();
    seconds = zeros (1, 2 + rounds);
    for k = 1:numel (seconds)
      start = tic ();
      for call = 1:calls
        y = spmdPlus (x);
      endfor
      wait (device);
      seconds(k) = toc (start) / calls;
    endfor
    assert (gather (all (y == 3)));
    if (spmdIndex () == 1)
      printf ("seconds %.9f\n", median (seconds(3:end)));
    endif
  endfor
endfunction

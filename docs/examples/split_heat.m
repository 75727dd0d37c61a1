## U = split_heat (U, STEPS)
##
## The heat equation on a plate whose edge is held, on any number of ranks.  Each keeps a strip of
## columns, and before each step swaps its outermost ones with its neighbours.  Every rank is given
## the whole plate, and returns it.
##
##   mpirun -n 4 octave --eval 'pkg load cpgpu; split_heat'
##   plates = cpgpu.spmd (4, @split_heat, rand (512), 100);

function plate = split_heat (plate = [ones(1, 1024); zeros(1023, 1024)], steps = 1000)
  [rank, ranks] = deal (spmdIndex (), spmdSize ());
  ## Ranks past the number of inner columns get none, and have no neighbours.
  inner = columns (plate) - 2;
  busy = min (ranks, inner);
  cuts = 1 + floor (min ([rank - 1, rank], busy) * inner / busy);
  left = (rank - 1)(rank > 1 && rank <= busy);
  right = (rank + 1)(rank < busy);
  u = gpuarray (plate(:, cuts(1):cuts(2)+1));  # with a halo on each side

  for step = 1:steps
    from_left = spmdSendReceive (right, left, u(:, end-1));
    from_right = spmdSendReceive (left, right, u(:, 2));
    if (! isempty (left))
      u(:, 1) = from_left;
    endif
    if (! isempty (right))
      u(:, end) = from_right;
    endif
    u(2:end-1, 2:end-1) += 0.2 * (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2)
                                  + u(2:end-1, 3:end) - 4 * u(2:end-1, 2:end-1));
  endfor

  plate(:, 2:end-1) = gather (spmdCat (u(:, 2:end-1), 2));
  if (nargout == 0)
    if (rank == 1)
      printf ("mean temperature after %d steps: %.12f\n", steps, mean (plate(:)));
    endif
    clear plate;
  endif
endfunction

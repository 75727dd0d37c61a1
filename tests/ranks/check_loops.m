## On each rank: a loop that holds collectives is taken over, and its work is fused and replayed.

function check_loops ()
  [k, n] = deal (spmdIndex (), spmdSize ());
  [whole, steps] = deal (sin (reshape (1:64 * 8 * n, 64, [])), 40);
  own = (k - 1) * 8 + (1:8);
  start = gpuarray (whole(:,own));
  [counts, u] = counted (@relax, start, steps);
  for step = 1:steps
    whole = (0.5 * whole + 0.25 * (whole(:,[end, 1:end-1]) + whole(:,[2:end, 1]))) ...
            ./ (1 + sum (whole(:) .^ 2) / 4096);
  endfor
  assert (gather (u), whole(:,own), 1e-13);
  assert ([counts.bytes_downloaded, counts.bytes_uploaded, counts.waits], [0, 0, 1]);
  ## A step has a sum and an update to compute, and four messages and a total to move.
  assert (counts.launches <= 7 * steps, "%d launches", counts.launches);
  assert (n == 1 || counts.replays >= 2 * (steps - 8), "%d replays", counts.replays);

  cpgpu.profile ("on");
  relax (start, 8);
  cpgpu.profile ("off");
  assert (cpgpu.profile ("report").loops(1).what, "taken");
  assert (isequal (u, with_loops ("0", @relax, start, steps)));
endfunction

function u = relax (u, steps)
  [k, n] = deal (spmdIndex (), spmdSize ());
  [next, previous] = deal (mod (k, n) + 1, mod (k - 2, n) + 1);
  for step = 1:steps
    left = spmdSendReceive (next, previous, u(:,end));
    right = spmdSendReceive (previous, next, u(:,1));
    energy = spmdPlus (sum (u(:) .^ 2));
    u = (0.5 * u + 0.25 * ([left, u(:,1:end-1)] + [u(:,2:end), right])) ./ (1 + energy / 4096);
  endfor
endfunction

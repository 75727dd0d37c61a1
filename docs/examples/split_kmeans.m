## CENTRES = split_kmeans (POINTS, CENTRES, ROUNDS)
##
## k-means of the rows of POINTS, on any number of ranks.  Each keeps a share of the points on its
## GPU, and in each round they add up their sums and counts for each cluster.  A cluster with no
## points keeps its centre.
##
##   mpirun -n 4 octave --eval 'pkg load cpgpu; split_kmeans'
##   x = randn (1e5, 8);  centres = cpgpu.spmd (4, @split_kmeans, x, x(1:10, :), 20);

function centres = split_kmeans (points = sin ((1:1e6)' * sqrt (2:17)), centres = points(1:32, :),
                                 rounds = 50)
  cuts = floor ([spmdIndex() - 1, spmdIndex()] * rows (points) / spmdSize ());
  x = gpuarray (points(cuts(1)+1:cuts(2), :));
  centres = gpuarray (centres);
  clusters = gpuarray (1:rows (centres));

  for turn = 1:rounds
    ## A point's own length is the same for every centre, so it is left out of the distance.
    [~, nearest] = min (sumsq (centres, 2)' - 2 * (x * centres'), [], 2);
    is_member = double (nearest == clusters);
    mine.sums = is_member' * x;
    mine.counts = sum (is_member, 1)';
    total = spmdPlus (mine);
    centres = (total.sums + (total.counts == 0) .* centres) ./ max (total.counts, 1);
  endfor

  centres = gather (centres);
  if (nargout == 0)
    if (spmdIndex () == 1)
      printf ("spread of the centres after %d rounds: %.9f\n", rounds, norm (centres, "fro"));
    endif
    clear centres;
  endif
endfunction

## bwlabel, bwlabeln and bwdist, against the image package.

%!function masks = random_masks (sizes, densities)
%!  rand ("state", 18);
%!  masks = {};
%!  for shape = sizes
%!    for density = densities
%!      masks{end+1} = rand (shape{1}) < density;
%!    endfor
%!  endfor
%!endfunction

## Without the package.
%!test
%! bw = gpuarray ([1 0 1; 0 1 0]);
%! [labels, count] = bwlabel (bw, 4);
%! assert (gather (labels), [1 0 3; 0 2 0]);
%! assert (gather (count), 3);
%! assert (gather (bwlabeln (bw)), [1 0 1; 0 1 0]);
%! assert (gather (bwdist (bw)), single ([0 1 0; 1 0 1]));
%! assert (gather (bwlabel (gpuarray (zeros (0, 3)))), zeros (0, 3));

## Near the densities at which regions begin to span the image, they meet most often.
%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! masks = random_masks ({[1 9], [9 1], [7 8], [151 120]}, [0 0.4 0.58 0.8]);
%! comb = false (201, 6);
%! comb(1:2:end,2:end) = comb(:,end) = comb(100,1:2) = true;
%! for n = [4 6 8]
%!   assert_as_host (@(x) bwlabel (x, n), [masks, {comb}], "types", "keep", "outputs", 2);
%! endfor
%! ## Here each call has a list of several meetings.
%! assert_as_host (@(x) bwlabel (x, 4), random_masks ({[1030 1020]}, 0.58), "types", "keep");
%! assert_as_host (@bwlabel, {[0 -1 0; 0 0 0; 5 0 2], [1 NaN]}, "types", {"double", "int8"});
%! assert_as_host (@bwlabel, {ones(2, 2, 2), {eye(2), 5}, {eye(2), 4, 4}}, "types", "keep");

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! masks = random_masks ({[30 21], [12 9 11], [5 1 6], [4 3 5 4]}, [0.15 0.45]);
%! assert_as_host (@bwlabeln, masks, "types", "keep", "outputs", 2);
%! for conn = {1, 4, 8, 6, 18, 26, [1; 1; 1], eye(3), ones(3), [0 1 0; 1 1 1; 0 1 0], ...
%!             [0 1 1; 1 1 1; 1 1 0], conndef(4, "minimal"), 5, triu(ones (3)), zeros(3), [1 1 1]}
%!   assert_as_host (@(x) bwlabeln (x, conn{1}), masks, "types", "keep", "outputs", 2);
%! endfor

## The tall one has two segments in a column, and the wide one needs several waits.
%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! masks = [random_masks({[1 30], [30 1], [2 2], [45 70]}, [0 0.005 0.05 0.5]), ...
%!          random_masks({[2100 10], [9 300]}, 0.001), {zeros(0, 2)}];
%! for method = {"euclidean", "Chessboard", "cityblock", "quasi-euclidean"}
%!   assert_as_host (@(x) bwdist (x, method{1}), masks, "types", "keep", "outputs", 2);
%! endfor
%! assert_as_host (@bwdist, {[0 -1 0; 0 0 0; 5 0 0], [1 NaN]}, "types", {"single", "uint8"});
%! assert_as_host (@(x) bwdist (x, "near"), {eye(2)}, "types", "keep");

## The sweeps miss the nearest site of some of these pixels.
%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! bw = full (sparse ([3 5 9], [16 17 18], true, 18, 18));
%! exact = gather (cupyx.scipy.ndimage.distance_transform_edt (! bw));
%! assert (any (bwdist (bw)(:) > exact(:) + 1e-4));
%! assert_as_host (@bwdist, {bw}, "types", "keep");

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! bw = random_masks ({[60 60]}, 0.3){1};
%! assert (counted (@bwlabel, gpuarray (bw)).waits, 1);
%! assert (bwlabel (resident (bw)), bwlabel (bw));
%! assert (bwdist (resident (bw)), bwdist (bw));

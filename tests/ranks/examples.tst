## The examples of docs/ranks.md, against plain host code.  One launch runs all three.

%!function u = plain_heat (u, steps)
%!  for step = 1:steps
%!    u(2:end-1, 2:end-1) += 0.2 * (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2)
%!                                  + u(2:end-1, 3:end) - 4 * u(2:end-1, 2:end-1));
%!  endfor
%!endfunction

%!function centres = plain_kmeans (x, centres, rounds)
%!  for turn = 1:rounds
%!    [~, nearest] = min (sumsq (permute (x, [1 3 2]) - permute (centres, [3 1 2]), 3), [], 2);
%!    for k = unique (nearest)'
%!      centres(k,:) = mean (x(nearest == k,:), 1);
%!    endfor
%!  endfor
%!endfunction

## With the derivatives written out.
%!function [net, loss] = plain_training (x, y, hidden, steps)
%!  weights = @(m, n) cos ((1:m)' * (1:n)) / sqrt (m);
%!  net = struct ("w1", weights (columns (x), hidden), "b1", zeros (1, hidden),
%!                "w2", weights (hidden, columns (y)), "b2", zeros (1, columns (y)));
%!  for step = 1:steps
%!    h = tanh (x * net.w1 + net.b1);
%!    dy = 2 * (h * net.w2 + net.b2 - y) / rows (x);
%!    dh = (dy * net.w2') .* (1 - h .^ 2);
%!    for [g, name] = struct ("w1", x' * dh, "b1", sum (dh, 1), "w2", h' * dy, "b2", sum (dy, 1))
%!      net.(name) -= 0.5 / hidden * g;
%!    endfor
%!  endfor
%!  loss = sumsq ((tanh (x * net.w1 + net.b1) * net.w2 + net.b2 - y)(:)) / rows (x);
%!endfunction

## No count of columns or rows divides by 2 or 3.  The last centre has no points, and the small cases
## leave some ranks with no data.
%!function [large, small] = problems ()
%!  x = sin ((1:1001)' * sqrt ([2 3 5]));
%!  large = {"heat",     {cos((1:1100)' * (1:15))};
%!           "kmeans",   {x, [x(1:4,:); 9 9 9]};
%!           "training", {x, [x(:,1) .* x(:,2), x(:,3)], 5}};
%!  small = {{magic(3)}; {x(1,:), x(2:3,:)}; {x(1,:), [1 2], 5}};
%!endfunction

%!function runs = run_examples ()
%!  [large, small] = problems ();
%!  for k = 1:3
%!    f = str2func (["split_" large{k,1}]);
%!    cpgpu.profile ("on");
%!    runs(k).result = f (large{k,2}{:}, 10);
%!    cpgpu.profile ("off");
%!    loops = cpgpu.profile ("report").loops;
%!    runs(k).loops = {loops(strcmp ({loops.function}, func2str (f))).what};
%!    [shorter, longer] = deal (counted (f, large{k,2}{:}, 10), counted (f, large{k,2}{:}, 20));
%!    runs(k).launches = (longer.launches - shorter.launches) / 10;
%!    runs(k).fallbacks = longer.fallbacks;
%!    runs(k).small = f (small{k}{:}, 3);
%!  endfor
%!  [~, runs(3).loss] = split_training (large{3,2}{:}, 10);
%!endfunction

%!function check_examples (count)
%!  addpath ("docs/examples");
%!  restore = onCleanup (@() rmpath ("docs/examples"));
%!  if (count == 1)
%!    ranks = {run_examples()};
%!  else
%!    evalc ("ranks = cpgpu.spmd (count, @run_examples);");
%!  endif
%!  [large, small] = problems ();
%!  tolerances = [0, 1e-13, 1e-13];
%!  ## In a round.  Unfused, one rank takes 16, 24 and 30, and the exchanges add to that.
%!  most_launches = [1, 9, 16] + (count > 1) * [8, 3, 6];
%!  for k = 1:3
%!    f = str2func (["plain_" large{k,1}]);
%!    for rank = ranks
%!      run = rank{1}(k);
%!      assert (run.result, f (large{k,2}{:}, 10), tolerances(k));
%!      assert (run.small, f (small{k}{:}, 3), tolerances(k));
%!      assert (run.result, ranks{1}(k).result);
%!      assert ({run.loops, run.fallbacks}, {{"taken"}, 0});
%!      assert (! fusion_is_on () || run.launches <= most_launches(k), "%s takes %g launches a round",
%!              large{k,1}, run.launches);
%!    endfor
%!  endfor
%!  [~, loss] = plain_training (large{3,2}{:}, 10);
%!  assert (ranks{end}(3).loss, loss, 1e-13);
%!endfunction

%!test check_examples (1);
%!testif ; fusion_is_on () && ! isempty (__cpgpu_launch__.mpirun ())
%! check_examples (2);
%!testif ; fusion_is_on () && ! isempty (__cpgpu_launch__.mpirun ()) && ! canUseGPU ()
%! check_examples (3);

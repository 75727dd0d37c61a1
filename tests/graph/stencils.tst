## Several steps of a stencil share a launch, and give the bits of one at a time.

%!function x = waves (varargin)
%!  x = reshape (sin (1:prod ([varargin{:}])), varargin{:});
%!endfunction

%!function u = rod (u, steps)
%!  for k = 1:steps
%!    u(3:end-1) = (u(1:end-3) + u(3:end-1) * k + u(4:end)) / (k + 2);
%!  endfor
%!endfunction

%!function u = plate (u, steps)
%!  for k = 1:steps
%!    u(2:end-1,2:end-1) = 0.2 * (u(2:end-1,2:end-1) + u(1:end-2,2:end-1) + u(3:end,2:end-1)
%!                                + u(2:end-1,1:end-2) + u(2:end-1,3:end));
%!  endfor
%!endfunction

%!function u = block (u, steps)
%!  for k = 1:steps
%!    u(2:end-1,2:end,1:end-1) = u(1:end-2,2:end,1:end-1) / 2 - u(3:end,1:end-1,2:end) / 4;
%!  endfor
%!endfunction

## Two arrays in turn, of which each keeps its own border.
%!function r = in_turn (a, steps)
%!  b = -a;
%!  for k = 1:steps
%!    b(2:end-1,2:end-1) = a(1:end-2,2:end-1) / 2 + a(2:end-1,3:end) / 3;
%!    a(2:end-1,2:end-1) = b(3:end,3:end) - b(2:end-1,1:end-2) / 3;
%!  endfor
%!  r = {a, b};
%!endfunction

## Three sizes, coefficients of every shape, and a source that moves.
%!function r = staggered (p, steps)
%!  [u, v, c, row] = deal (p(2:end,:) / 2, p(:,2:end) / 4, abs (p) / 4, p(1,:) / 8);
%!  r = {u, v, c, row, max(p(:))};
%!  cellfun (@gather, r, "UniformOutput", false);
%!  for k = 1:steps
%!    u = u + row .* diff (p, 1, 1);
%!    v = v + r{5} / 4 * diff (p, 1, 2);
%!    p(2:end-1,2:end-1) += c(2:end-1,2:end-1) .* (diff (u(:,2:end-1), 1, 1) + diff (v(2:end-1,:), 1, 2));
%!    p(60 + k,2 * k) = k;
%!  endfor
%!  r = {p, u, v};
%!endfunction

## Each step needs the two before it, and some are kept.
%!function r = with_snapshots (u, steps)
%!  [before, r] = deal (u, {});
%!  for k = 1:steps
%!    next = u;
%!    next(2:end-1,:) = u(1:end-2,:) / 2 + u(3:end,:) / 2 - before(2:end-1,:);
%!    [before, u] = deal (u, next);
%!    if (mod (k, 7) == 4)
%!      r(end+1:end+2) = {u, before(5,:)};
%!    endif
%!  endfor
%!  r(end+1) = u;
%!endfunction

%!function u = changing (u, steps)
%!  for k = 1:steps
%!    u = plate (u, 3);
%!    u(:,2:end) = sqrt (abs (u(:,1:end-1))) - (k == 2) * u(:,2:end);
%!  endfor
%!  u = sqrt (plate (u - 2, 4));
%!endfunction

%!function count = launches (f, x, steps)
%!  x = gpuarray (x);
%!  count = counted (f, x, steps).launches;
%!endfunction

%!test assert_as_host (@(u) rod (u, 37), {waves(20011, 1), waves(1, 16500)}, "types", "double")
%!test assert_as_host (@(u) plate (u, 23), {waves(131, 140)}, "types", {"double", "single", "int16"})
%!test assert_as_host (@(u) plate (u, 7), {waves(48, 700), waves(1100, 49), waves(520, 140)}, "types", "double")
%!test assert_as_host (@(u) block (u, 9), {waves(30, 23, 35), waves(140, 40, 37)}, "types", "double")
%!test assert_as_host (@(u) in_turn (u, 11), {waves(150, 131)}, "types", "double")
%!test assert_as_host (@(u) staggered (u, 10), {waves(150, 131)}, "types", "double")
%!test assert_as_host (@(u) with_snapshots (u, 20), {waves(150, 131)}, "types", "double")
%!test assert_as_host (@(u) changing (u, 3), {waves(150, 131)}, "types", "double", "ulps", 1)

%!test  # what is not a number spreads only as far as it does on the host
%! u = waves (131, 140);
%! u([1 64 end],[1 58 end]) = [NaN Inf -Inf] .* [1; 1; 1];
%! assert_as_host (@(u) plate (u, 10), {u}, "types", "double");

%!testif ; fusion_is_on ()
%! assert (launches (@rod, single (waves (20011, 1)), 12), 1);
%! assert (launches (@plate, single (waves (131, 140)), 10), 2);
%! assert (launches (@block, single (waves (30, 23, 35)), 8) <= 4);
%! assert (launches (@in_turn, single (waves (150, 131)), 6) <= 4);

## Each second stage does not need the one before it, and so may run first.
%!function r = swapping (a, steps)
%!  [b, d] = deal (a / 2, -a);
%!  for k = 1:steps
%!    [a, b] = deal (b, a);
%!    a(3:end-2) = a(3:end-2) * 0.3 - 0.2 * a(1:end-4) + 0.125 * d(2:end-3);
%!    a(2:end-1) = b(2:end-1) * 0.3 + 0.2 * a(2:end-1);
%!  endfor
%!  r = {a, b};
%!endfunction
%!test assert_as_host (@(a) swapping (a, 11), {waves(17000, 1)}, "types", {"double", "single"})

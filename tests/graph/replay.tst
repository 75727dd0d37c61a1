## Steps that repeat are launched again without being planned, with their own scalars and slices.

%!shared
%! setenv ("CPGPU_LOOPS", "0");  # which would do such small steps on the host

%!function x = whole (varargin)
%!  x = reshape (mod ((1:prod ([varargin{:}])) * 37, 11) - 5, varargin{:});
%!endfunction

%!function a = each_step (f, a, count)
%!  for k = 1:count
%!    a = f (a, k);
%!    wait (gpuDevice ());
%!  endfor
%!endfunction

%!function a = moving (a, k)
%!  a(2:end,k+1) = a(1:end-1,k) * k - a(2:end,k+2) / 2;
%!endfunction

%!function a = growing (a, steps)
%!  for k = 1:steps
%!    a(1:k+1,k) = a(k,1:k+1)' + sum (a(2:k+2,k+1) > 0) / 4;
%!  endfor
%!endfunction

%!function a = twice (a, k)
%!  a(k,2:4) = 1;
%!  a(merge (k < 6, k, 3),6:8) = a(1:2:5);
%!endfunction

## Two slices that start as one, part, and meet again.
%!function a = parting (a, k)
%!  a(:,end) += a(:,3) .* a(:,3 + any (k == [6 7 11])) - k;
%!endfunction

%!function a = rooted (a, k)
%!  a = round (abs (sqrt (sum (a, 2) - 900 * any (k == [7 9])))) + a / 2;
%!endfunction

%!function r = sharing (a, k)
%!  b = a{1} + k;
%!  r = {b, reshape(b, 20, []), merge(k == 8, a{1}, b)};
%!endfunction

%!function count = replays (f, a)
%!  count = counted (@each_step, f, gpuarray (a), 30).replays;
%!endfunction

%!test
%! for f = {@moving, @twice, @parting, @(a, k) a(:,[2:end 1]) + k, @(a, k) a * (k > 5) + a(k)}
%!   assert_as_host (@(a) each_step (f{1}, a, 16), {whole(20, 20)}, "types", {"double", "int16"});
%! endfor

%!test assert_as_host (@(a) growing (a, 17), {whole(20, 20)}, "types", {"double", "single"})

%!test  # a bet that was won before is lost
%! assert_as_host (@(a) each_step (@rooted, a, 12), {whole(20, 20) + 6}, "types", "double");

%!test  # an array that was free to overwrite is held
%! assert_as_host (@(a) each_step (@sharing, {a}, 12), {whole(100, 100)}, "types", "double");

%!testif ; fusion_is_on ()
%! assert (replays (@(a, k) a / 2 + k, whole (9, 9)) >= 28);
%! assert (replays (@moving, whole (40, 40)) >= 27);
%! ## A length is planned for anew each time that it doubles.
%! assert (counted (@growing, gpuarray (whole (70, 70)), 60).replays >= 45);

%!test  # products that fuse, with factors that move and scales that change
%! S = spdiags (whole (40, 3), -1:1, 40, 40);
%! for f = {@(a, k) a + S * a(:,k), @(a, k) a / 2 + (k > 9) * S * a, @(a, k) a - S' * a(:,k + [0 1])(:,2)}
%!   assert_as_host (@(a) each_step (f{1}, a, 14), {whole(40, 40)}, "types", "double", "signed_zeros", false);
%! endfor
%! assert_as_host (@(a) each_step (@(a, k) mod (a - a(:,k:k+1) * a(k+2:k+3,:), 7), a, 9), {whole(300, 300)},
%!                 "types", "double", "signed_zeros", false);

%!testif ; fusion_is_on ()
%! S = gpuarray (gallery ("poisson", 6));
%! assert (replays (@(a, k) a + S * a(:,k), whole (36, 36)) >= 27);

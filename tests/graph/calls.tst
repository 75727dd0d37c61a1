## Products, transforms, scans, sorts, filters and sparse work are nodes like any other.

%!shared A
%! A = magic (8) / 260;

%!function list = calls (A, move)
%!  S = move (sparse (tril (A) + eye (8)));
%!  list = {@(x) A * x, @(x) x' * x, @(x) x * x', @(x) pagemtimes(x', x), @fft, @ifft, @(x) ifft2(x), ...
%!          @cumsum, @cumprod, @cummax, @sort, @(x) nthargout(2, @sort, x, 2, "descend"), ...
%!          @(x) conv2(x, [1 2; 3 4]), @(x) filter([1 2], [1 0.5], x), @(x) S * x, @(x) x' * S, ...
%!          @(x) S \ x};
%!endfunction

%!function x = given ()
%!  x = gpuarray (1 + mod (magic (8)(:,1:3), 7));
%!  wait (gpuDevice ());
%!endfunction

%!function dropped (f, x)
%!  y = f (x);
%!endfunction

%!function y = unused (f, x)
%!  dropped (f, x);
%!  y = 0;
%!endfunction

%!testif ; fusion_is_on ()  # what nobody reads is never run
%! x = given ();
%! for f = calls (A, @gpuarray)
%!   gather (f{1} (x));  # a sparse matrix is analysed once
%!   assert (counted (@unused, f{1}, x).launches == 0, func2str (f{1}));
%! endfor

%!testif ; fusion_is_on ()  # nor is a bet checked before the call is recorded
%! x = given ();
%! for f = calls (A, @gpuarray)
%!   gather (f{1} (x));
%!   before = cpgpu.stats ().waits;
%!   y = f{1} (sqrt (x));
%!   ## Octave 11 orders complex numbers as the scan does not.
%!   must_know = octave_major () >= 11 && any (regexp (func2str (f{1}), "cumm(in|ax)"));
%!   assert (cpgpu.stats ().waits == before || must_know, func2str (f{1}));
%! endfor

%!function r = iterated (A, r, steps)
%!  for k = 1:steps
%!    r = A * sqrt (r);
%!  endfor
%!endfunction

%!testif ; fusion_is_on ()  # one reading of the flag serves many calls
%! counts = with_loops ("0", @counted, @iterated, gpuarray (A), given (), 20);
%! assert ([counts.launches, counts.waits], [40, 2]);
%! ## A taken loop fetches such small operands once, to find that the step is not for the host.
%! assert (counted (@iterated, gpuarray (A), given (), 20).waits <= 5);

%!test  # a bet that is won, and one that is lost
%! for f = calls (A, @(x) x)
%!   for shift = [0, 3.5]
%!     assert_as_host (@(x) f{1} (sqrt (x - shift)), {magic(8)(:,1:3) / 4}, "types", "double", "norm", 16);
%!   endfor
%! endfor

## The bet is lost at some step, after calls and writes have rested on it.
%!function results = wander (A, r, turn)
%!  kept = r;
%!  for k = 1:45
%!    r = A * sqrt (r - 2 * (k == turn));
%!    total = cumsum (log (2 * r));  # r nears 1, where the logarithm would magnify rounding
%!    if (k == 7 || k == turn + 1)
%!      kept = total;
%!    elseif (k == 30)
%!      r(2) = 0.5;
%!    endif
%!  endfor
%!  results = {kept, total, r, isreal(kept)};
%!endfunction
%!test
%! for turn = [0, 1, 6, 7, 8, 16, 17, 29, 31, 45]
%!   assert_as_host (@(A, r) wander (A, r, turn), {{A, (1:8)' / 8}}, "types", "double", "norm", 64,
%!                   "result", "any");
%! endfor

%!test  # a call sees its inputs as they were
%! for f = calls (A, @(x) x)
%!   x = given ();
%!   want = f{1} (gather (x));
%!   y = f{1} (x);
%!   x(2) = 100;
%!   x += 1;
%!   assert (gather (y), want, 1e-13 * norm (want(:)));
%! endfor

%!test  # an input that narrows meanwhile is read as the type that the call was given
%! z = cp.asarray (complex (magic (4), 0));
%! y = cp.matmul (z, z);
%! w = gpuarray (z) * 1;
%! assert (isreal (w));
%! assert (gather (y), complex (magic (4) ^ 2, 0));

%!testif ; fusion_is_on ()  # results that are read apart share one run
%! x = gpuarray (rand (1000, 1));
%! once = counted (@() nthargout (1:2, @sort, x)).launches;
%! before = cpgpu.stats ().launches;
%! [values, places] = sort (x);
%! assert (gather (values), gather (x)(gather (places)));
%! assert (cpgpu.stats ().launches - before, once);

%!function x = stepped (A, x, steps)
%!  for k = 1:steps
%!    x = x + A * tanh (x);
%!  endfor
%!endfunction

%!testif ; fusion_is_on ()  # what several calls need is computed once, and is soon freed
%! [B, x] = deal (gpuarray (rand (50) / 50), gpuarray (rand (50, 2e4)));
%! counts = counted (@stepped, B, x, 30);
%! assert (counts.launches <= 2 * 30 + 1);
%! assert (counts.peak_bytes <= 6 * sizeof (x));

%!testif ; fusion_is_on ()
%! x = given ();
%! y = sum (abs (fft (A * exp (x))));
%! before = cpgpu.stats ().launches;
%! steps = cpgpu.explain (y);
%! assert (cpgpu.stats ().launches, before);
%! assert ([steps(strcmp ({steps.kind}, "call")).operations], {"mtimes", "fft", "finish_spectrum"});
%! assert ({steps([1, end]).kind}, {"elementwise", "reduction"});
%! assert (counted (@() gather (y)).launches, 0);  # waiting has run it
%! assert (gather (y), sum (abs (fft (A * exp (gather (x))))), -1e-13);

%!test  # the profile and the counters agree
%! x = gpuarray (rand (4e4, 1));
%! work = @() {sort(x), accumarray(ceil (9 * x), x), histc(x, 0:0.1:1), cumsum(x), fft(x)};
%! cpgpu.profile ("on");
%! counts = counted (work);
%! cpgpu.profile ("off");
%! report = cpgpu.profile ("report");
%! assert (report.total.launches, counts.launches);

## A large sort starts at once, and runs once.
%!testif ; fusion_is_on ()
%! x = gpuarray (mod (7919 * (1:2^21)', 10007));
%! before = cpgpu.stats ().launches;
%! y = sort (x);
%! assert (cpgpu.stats ().launches > before);
%! assert (counted (@() gather (y)).launches, 0);
%! assert (gather (y), sort (gather (x)));

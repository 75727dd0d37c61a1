## What "pkg test cpgpu" runs: each family of operations against the host, with no fallback.

%!function agrees (f, varargin)
%!  mode = cpgpu.fallback ();
%!  restore = onCleanup (@() cpgpu.fallback (mode));
%!  cpgpu.fallback ("error");
%!  moved = cellfun (@gpuarray, varargin, "UniformOutput", false);
%!  [got, want] = deal (f (moved{:}), f (varargin{:}));
%!  assert (isgpuarray (got));
%!  got = gather (got);
%!  assert ({class(got), size(got), isreal(got)}, {class(want), size(want), isreal(want)});
%!  if (isfloat (want))
%!    assert (got, want, 256 * eps (max (abs (want(:)))));
%!  else
%!    assert (got, want);
%!  endif
%!endfunction

%!function x = relaxed (x)
%!  for step = 1:100
%!    x(2:end-1,:) = (x(1:end-2,:) + x(3:end,:)) / 2;
%!  endfor
%!endfunction

%!function n = halvings (x)
%!  n = 0;
%!  while (x > 1)
%!    x /= 2;
%!    n++;
%!  endwhile
%!endfunction

%!shared a, m
%! m = magic (40);
%! a = hilb (40) + eye (40);

%!test agrees (@(x) exp (-x .^ 2) .* cos (3 * x'), a)
%!test agrees (@(x) x .* x + 1, single (a))
%!test agrees (@(x) x * 3 - 100, uint8 (m))
%!test agrees (@(x) sqrt (x - 1), a)
%!test agrees (@(x) [sum(x); max(x); mean(x); std(x); median(x)], a)
%!test agrees (@cumsum, m)
%!test agrees (@(x) x(x > 800), m)
%!test agrees (@(x, k) x(k), a, m)
%!test agrees (@relaxed, a)
%!test agrees (@(x) sort (x(:), "descend"), m)
%!test agrees (@(x) unique (mod (x, 7)), m)
%!test agrees (@(k, x) accumarray (mod (k(:), 5) + 1, x(:)), m, a)
%!test agrees (@(x) conv2 (x, [1 2; 3 4], "same"), a)
%!test agrees (@(x) interp1 (1:40, x, [1.5 20.25]), a)
%!test agrees (@(x) x' * x, a)
%!test agrees (@mldivide, a, m)
%!test agrees (@(x) [eig(x), svd(x)], a)
%!test agrees (@fft2, a)
%!test agrees (@(s, x) s * x, sparse (tril (a)), m)
%!test agrees (@(x) arrayfun (@halvings, x), m)
%!assert (cp.asnumpy (cp.asarray ([10 20 30])(-1)), 30)
%!error <out of bound> gpuarray (1:3)(gpuarray (4))

%!test
%! x = rand (1, 1000, "gpuArray");
%! assert (gather (all (x > 0 & x < 1) && numel (unique (x)) == 1000));

%!test
%! report = evalc ("passed = cpgpu.doctor ();");
%! assert (passed, report);

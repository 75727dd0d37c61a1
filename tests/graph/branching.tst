## A loop whose work never repeats is not compiled again and again.

%!function [x, reads] = wandering (x, y, choices, every)
%!  reads = [];
%!  for k = 1:numel (choices)
%!    if (choices(k))
%!      x = x + y;
%!    else
%!      x = x * 0.5;
%!    endif
%!    if (mod (k, every) == 0)
%!      reads(end+1) = gather (max (x));
%!    endif
%!  endfor
%!endfunction

%!function x = with_roots (x, choices)
%!  for k = 1:numel (choices)
%!    x = merge (choices(k), @sqrt, @(x) x * 0.5 + 1) (x - (k == numel (choices) - 8) * 9);
%!    if (mod (k, 10) == 0)
%!      wait (gpuDevice ());
%!    endif
%!  endfor
%!endfunction

%!shared x, y, choices
%! [x, y] = deal (sin (1:20000)', cos (1:20000)');
%! choices = mod ((1:3000) .^ 3, 1009) < 505;

%!test
%! [counts, got, reads] = counted (@wandering, gpuarray (x), gpuarray (y), choices, 50);
%! [want, want_reads] = wandering (x, y, choices, 50);
%! assert ({gather(got), reads}, {want, want_reads});
%! assert (counts.compiles <= 10);

%!test  # a bet is lost among steps that run apart
%! assert_as_host (@(x) with_roots (x, choices(1:80)), {x(2:end) + 2}, "types", "double", "norm", 4);

%!testif ; fusion_is_on ()  # one that settles down is fused after all
%! steady = repmat (choices(1:50), 1, 160);
%! wandering (gpuarray (x), gpuarray (y), [choices(1:400), steady], 50);
%! assert (counted (@wandering, gpuarray (x), gpuarray (y), steady(1:100), 50).launches, 2);

%!testif ; fusion_is_on ()  # the programs that are kept are bounded
%! names = {"CPGPU_INTERPRET", "CPGPU_DUMP_DIR"};
%! was = cellfun (@getenv, names, "UniformOutput", false);
%! restore = onCleanup (@() cellfun (@setenv, names, was));
%! [a, b] = deal (gpuarray ([1 2]), gpuarray ([3 4]));
%! bits = dec2bin (0:8191) == "1";
%! compiles = @(rows) with_loops ("0", @counted, @wandering, a, b, bits(rows,:)'(:), 13).compiles;
%! assert ([compiles(2:9), compiles(2:9)], [8 0]);
%! cellfun (@setenv, names, {"1", ""});  # so that none of the thousands is compiled
%! compiles (10:8192);
%! assert (compiles (2:40) > 20);

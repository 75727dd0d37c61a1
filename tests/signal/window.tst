## Moving windows.

%!shared names, ends, wave
%! names = {"movsum", "movprod", "movmean", "movvar", "movstd", "movmin", "movmax", "movmedian", ...
%!          "movmad"};
%! ends = {"shrink", "discard", "fill", "same", "periodic", 2.5};
%! wave = @(varargin) reshape (1 + sin ((1:prod ([varargin{:}])) .^ 2) / 4, varargin{:});

%!function as_host (name, calls, varargin)
%!  assert_as_host (str2func (name), calls, "device", 1, "types", "double", varargin{:});
%!endfunction

## Short windows are taken in order, so they have the host's bits.
%!test
%! calls = [{{wave(7, 2), 3}, {wave(1, 8), 4}, {wave(7, 1), [0 6]}}, ...
%!          cellfun(@(e) {wave(9, 1), [3 2], "Endpoints", e}, ends, "uniformoutput", false)];
%! for name = names
%!   as_host (name{1}, calls, "norm", 4 * (octave_major () >= 9));
%! endfor

%!test  # NaN and Inf stay in their own windows
%! x = [1 -2 Inf 4 5 3 3 8 NaN 2 7 7 -Inf 0 NaN NaN NaN]';
%! calls = {{x, 3}, {x, 4, "Endpoints", "periodic"}, {x, 11, "Endpoints", "fill"}, {NaN(4, 1), 3}};
%! for name = names
%!   as_host (name{1}, calls, "norm", 4);
%! endfor
%!assert (gather (movsum (gpuarray ([1e300, ones(1, 400)]), [150 0]))(152:end), 151 * ones (1, 250))

%!test
%! warning ("off", "all", "local");
%! x = [1 NaN 4 2 8 NaN NaN NaN 3; NaN(1, 9)]';
%! calls = {{x, 3, "omitnan"}, {x, 4, "nancond", "omitnan", "Endpoints", 7}, {x, 3, "includenan"}, ...
%!          {x, [1 2], "Endpoints", "fill", "OmitNaN"}};
%! for name = names
%!   as_host (name{1}, calls, "norm", 4);
%! endfor
%!testif ; octave_major () < 10
%! fail ("movmean (gpuarray (1:4), 3, 'omitnan')", "warning", '"omitnan" is not yet implemented');

%!test  # along each axis
%! x = wave (4, 5, 3);
%! calls = {{x, 3}, {x, 3, 2}, {x, 2, "dim", 3}, {x(1,1,:), 3}, {x, 4, "Endpoints", "discard"}, ...
%!          {x, 3, [], "endpoints", "SAME"}};
%! as_host ("movsum", calls);
%! as_host ("movmedian", calls);
%! as_host ("movvar", {{x, 3, 1}, {x, 3, 0, 2}, {x, [2 0], 1, "dim", 3}}, "norm", 4);

%!test  # pyramids of one and two levels, and sorted tiles
%! x = wave (830, 2);
%! x([40, 900]) = [Inf, NaN];
%! calls = {{x, 150}, {x', [3 790], 2, "Endpoints", "discard"}, {x, 170, "Endpoints", "periodic"}};
%! for name = {"movsum", "movmax"}
%!   as_host (name{1}, calls, "norm", 64);
%! endfor
%! calls = {{x, [9 140], "Endpoints", "same"}, {x, 780, "Endpoints", "discard"}, {x(41:200), 131}};
%! for name = {"movmean", "movprod", "movvar", "movmad"}
%!   as_host (name{1}, calls, "norm", 256);
%! endfor
%! ties = round (8 * x(1:90,:));
%! as_host ("movmedian", [calls, {{ties, 10}, {ties', [20 3], 2, "Endpoints", 8}}]);

%!test  # a long variance does not cancel: as on the host, it errs by the square of its mean's error
%! x = 1e9 + wave (400, 1);
%! assert (gather (movvar (gpuarray (x), 200, "Endpoints", "discard")),
%!         movvar (x - 1e9, 200, "Endpoints", "discard"), (4 * eps (1e9)) ^ 2);

%!test
%! x = [100 -3 120 127 5 -128 -90 4 4]';
%! calls = {{x, 3}, {x, 4, "Endpoints", "shrink"}};
%! for name = {"movsum", "movmean", "movmin", "movmax", "movmedian"}
%!   as_host (name{1}, calls, "types", {"single", "complex", "logical", "int8", "uint64"}, "norm", 2);
%! endfor
%! as_host ("movsum", {{x, 3, "Endpoints", 2.5}, {x, 3, "Endpoints", "fill"}}, "types", "int8");
%! as_host ("movmax", {{intmax("int64") - int64([5 1 9 7]), 2}}, "types", "keep");
%! as_host ("movmad", calls, "types", {"complex", "int8"}, "norm", 4);
%! as_host ("movprod", calls, "types", {"single", "complex", "int8"}, "norm", 2);
%! as_host ("movstd", calls, "types", {"complex", "int8"}, "norm", 4, "fallback_since", 9);

%!test  # the real column of a complex matrix is ordered by sign
%! as_host ("movmax", {{[1i -3; 2 1; 5i -2], 2}}, "fallback_since", 7);

%!test  # Octave 10 takes short arrays and fractions, and the earlier ones refuse them
%! x = wave (4, 1);
%! for name = {"movmean", "movmedian"}
%!   as_host (name{1}, {{x, 1}, {x, 7}, {x, 2.5}, {x, [5 1.5]}, {x, 3, 3}, {x, 3, "omitmissing"}, ...
%!                      {x, 7, "Endpoints", "discard"}});
%! endfor
%! as_host ("movmad", {{x, 3, "method", "mean"}}, "norm", 4);
%!test as_host ("movmax", {{[], 3}, {zeros(0, 3), 2, 1}}, "types", "single")
%!test
%! x = wave (4, 1);
%! as_host ("movmean", {{x}, {x, -1}, {x, [1 2 3]}, {x, 3, "bogus", 1}, {x, 3, "Endpoints"}, ...
%!                      {x, 3, "Endpoints", "bogus"}, {x, 3, 0}, {x, 3, {}}, {x, true}, {x, NaN}});

%!test  # nothing is sent or awaited, and a window of any length takes few launches
%! x = gpuarray (wave (5000, 1));
%! nothing = counted (@() 0).waits;
%! for [launches, name] = struct ("movmean", [1 3], "movmax", [1 3], "movvar", [1 3])
%!   for k = 1:2
%!     counts = counted (@() feval (name, x, [101 4001](k)));
%!     assert ([counts.waits, counts.bytes_uploaded], [nothing, 0]);
%!     assert (counts.launches <= launches(k) + 1 + 4 * ! fusion_is_on ());
%!   endfor
%! endfor

%!test  # a resident array stays on the device
%! x = wave (70000, 1);
%! kept = resident (x);
%! [counts, y] = counted (@() movmean (kept, 5));
%! assert (counts.launches > 0 && counts.bytes_downloaded == 0 && ! isgpuarray (y));
%! assert (y, movmean (x, 5), -4 * eps);

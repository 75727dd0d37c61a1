%!test assert_as_numpy ("scipy.filtering")

## With coefficients on the host, nothing waits.
%!test
%! x = cp.asarray (sin ((1:2)' * (1:300)));
%! sos = [0.2 0.4 0.2 1 -0.4 0.2; 1 2 1 1 -0.5 0.6];
%! calls = {@() cupyx.scipy.signal.lfilter([1 2], [1 0.5], x), ...
%!          @() cupyx.scipy.signal.filtfilt([1 2], [1 0.5], x), ...
%!          @() cupyx.scipy.signal.sosfiltfilt(sos, x), ...
%!          @() cupyx.scipy.signal.resample_poly(x, 3, 2, "axis", 1)};
%! idle = counted (@() x).waits;
%! assert (cellfun (@(call) counted (call).waits, calls), repmat (idle, 1, 4));

%!error <cupyx.scipy.signal.lfilter: a second output needs "zi">
%! [y, state] = cupyx.scipy.signal.lfilter (1, [1 0.5], 1:3);
## SciPy refuses this from 1.18 on, and before that skips the zero.
%!error <cupyx.scipy.signal.lfilter_zi: the first coefficient of the denominator must not be 0>
%! cupyx.scipy.signal.lfilter_zi (1:3, [0 2 1]);
%!error <cupyx.scipy.signal.sosfilt: "zi" must have the shape \[1 2\], not 2>
%! cupyx.scipy.signal.sosfilt ([1 0 0 1 0 0], 1:3, "zi", [0 0]);
%!error <cupyx.scipy.signal.upfirdn: the factors must be below 2\^31>
%! cupyx.scipy.signal.upfirdn (1, 1:3, 2^31);

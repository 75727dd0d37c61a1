%!test assert_as_numpy ("scipy.convolutions")

%!test
%! [method, times] = cupyx.scipy.signal.choose_conv_method (1:50, 1:5, "measure", true);
%! assert (times.(method), min (times.fft, times.direct));

%!error <cupyx.scipy.signal.convolve: the arrays must have equally many axes>
%! cupyx.scipy.signal.convolve (1:3, ones (2));
%!error <cupyx.scipy.signal.correlate2d: for "valid", one array must be at least as large>
%! cupyx.scipy.signal.correlate2d (ones (2, 3), ones (3, 2), "valid");

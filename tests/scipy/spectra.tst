%!test
%! warning ("off", "cpgpu:nola", "local");
%! assert_as_numpy ("scipy.spectra");

%!test
%! x = cp.asarray (sin (1:5000));
%! calls = {@() nthargout(2, @cupyx.scipy.signal.welch, x), ...
%!          @() nthargout(2, @cupyx.scipy.signal.csd, x, x), ...
%!          @() nthargout(3, @cupyx.scipy.signal.stft, x), @() cupyx.scipy.signal.hilbert(x)};
%! idle = counted (@() x).waits;
%! assert (cellfun (@(call) counted (call).waits, calls), repmat (idle, 1, 4));

%!warning <cupyx.scipy.signal.welch: "nperseg" is 256, but the signal has only 9 samples>
%! cupyx.scipy.signal.welch (1:9);
%!warning <cupyx.scipy.signal.istft: the windows leave gaps>
%! cupyx.scipy.signal.istft (ones (5, 3), "noverlap", 0);
%!error <cupyx.scipy.signal.get_window: the window "kaiser" takes 1 parameter, but has 0>
%! cupyx.scipy.signal.get_window ("kaiser", 8);

%!test assert_as_numpy ("scipy.fft")

%!error <cupyx.scipy.fft.dct: "type" must be 1, 2, 3 or 4> cupyx.scipy.fft.dct (1:4, 5)
%!error <cupyx.scipy.fft.dct: type 1 needs at least 2 points> cupyx.scipy.fft.dct (1:4, 1, 1)
%!error <cupyx.scipy.fft.fft: a transform needs at least 1 point> cupyx.scipy.fft.fft (1:4, 0)
%!error <cupyx.scipy.fft.rfftn: the array must be real> cupyx.scipy.fft.rfftn ([1 2i])
%!error <cupyx.scipy.fft.fftfreq: "d" must be> cupyx.scipy.fft.fftfreq (4, 0)

## W = cupyx.scipy.signal.get_window (WINDOW, NX, ...)
##
## A window of NX points. WINDOW is a name, a cell of a name and its parameters, or
## the beta of a Kaiser window. It is periodic, as suits a spectrum, unless
## "fftbins" is false or the name ends in "_symmetric". The names, with any
## parameters:
##
##   barthann, bartlett, blackman, blackmanharris, bohman, boxcar, cosine, flattop,
##   hamming, hann, lanczos, nuttall, parzen, triang; chebwin (attenuation),
##   dpss (NW), exponential (center, tau), gaussian (deviation), general_cosine
##   (weights), general_gaussian (power, width), general_hamming (alpha), kaiser (beta),
##   kaiser_bessel_derived (beta), taylor (nbar, sll, norm), tukey (alpha)
##
## Example:
##   cupyx.scipy.signal.get_window ({"kaiser", 4}, 9, "fftbins", false)

function W = get_window (WINDOW, NX, varargin)
  caller = "cupyx.scipy.signal.get_window";
  periodic = signal_flag (caller, "fftbins", read_keywords (caller, varargin, "fftbins", true));
  count = signal_real (caller, "NX", NX, 1);
  W = __cpgpu_numpy__ (named_window (caller, WINDOW, count, periodic), count, "float64");
endfunction

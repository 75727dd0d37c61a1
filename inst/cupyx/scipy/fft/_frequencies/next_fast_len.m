## N = cupyx.scipy.fft.next_fast_len (TARGET, ...)
##
## The least length from TARGET on whose prime factors are at most 11, or with
## "real" at most 5, as in SciPy. It is a host number. cuFFT is fastest where they
## are at most 7.
##
## Example:
##   cupyx.scipy.fft.next_fast_len (1021, "real", true)

function N = next_fast_len (TARGET, varargin)
  caller = "cupyx.scipy.fft.next_fast_len";
  is_real = read_flags (caller, varargin, "real");
  N = signal_real (caller, "TARGET", TARGET, 0);
  if (N > 2 ^ 52)
    error ("%s: TARGET must be at most 2^52", caller);
  elseif (N > 0)
    N = smooth_length (N, merge (is_real, [3 5], [3 5 7 11]));
  endif
endfunction

## LAGS = cupyx.scipy.signal.correlation_lags (IN1_LEN, IN2_LEN, ...)
##
## The lag of each element that cupyx.scipy.signal.correlate gives for vectors of
## these lengths. The keyword is "mode".
##
## Example:
##   cupyx.scipy.signal.correlation_lags (4, 3)

function LAGS = correlation_lags (IN1_LEN, IN2_LEN, varargin)
  caller = "cupyx.scipy.signal.correlation_lags";
  mode = read_keywords (caller, varargin, "mode", "full");
  n = signal_real (caller, "IN1_LEN", IN1_LEN, 0);
  m = signal_real (caller, "IN2_LEN", IN2_LEN, 0);
  switch (one_of (caller, "mode", mode, {"full", "same", "valid"}))
    case 1
      lags = 1 - m:n - 1;
    case 2
      first = 1 - m + floor ((n + m - 1) / 2) - floor (n / 2);
      lags = first:first + n - 1;
    case 3
      lags = min (n - m, 0):max (n - m, 0);
  endswitch
  LAGS = __cpgpu_numpy__ (gpuarray (lags), numel (lags), "int64");
endfunction

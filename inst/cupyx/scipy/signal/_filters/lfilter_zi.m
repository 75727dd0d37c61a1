## ZI = cupyx.scipy.signal.lfilter_zi (B, A)
##
## The state of cupyx.scipy.signal.lfilter in which a constant input of 1 keeps
## it. Times a signal's first sample, it starts the filter with no transient.
##
## Example:
##   cupyx.scipy.signal.lfilter_zi ([0.25 0.25], [1 -0.5])

function ZI = lfilter_zi (B, A)
  caller = "cupyx.scipy.signal.lfilter_zi";
  [b, dtypes{1}] = signal_weights (caller, "B", B);
  [a, dtypes{2}] = signal_weights (caller, "A", A);
  [b, a] = gather (b, a);
  state = step_states (caller, b.', a.');
  ZI = __cpgpu_numpy__ (state, numel (state), transformed_dtype (cp.result_type (dtypes{:})));
endfunction

## ZI = cupyx.scipy.signal.sosfilt_zi (SOS)
##
## The state of cupyx.scipy.signal.sosfilt in which a constant input of 1 keeps it:
## a row of two numbers for each section.
##
## Example:
##   cupyx.scipy.signal.sosfilt_zi ([1 2 1 1 -0.5 0.25; 1 0 -1 1 0.1 0.3])

function ZI = sosfilt_zi (SOS)
  caller = "cupyx.scipy.signal.sosfilt_zi";
  [sections, dtype] = signal_weights (caller, "SOS", SOS, 6);
  sections = gather (sections);
  states = step_states (caller, sections(:, 1:3), sections(:, 4:6)).';
  ZI = __cpgpu_numpy__ (states, size (states), transformed_dtype (dtype));
endfunction

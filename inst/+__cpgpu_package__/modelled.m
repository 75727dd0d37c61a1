## Y = __cpgpu_package__.modelled (EXACT, MODEL)
##
## The values of EXACT, with the derivatives of the traced MODEL, which differs only by rounding.

function y = modelled (exact, model)
  y = __cpgpu_tape__ ("attach", "cpgpu", __cpgpu_tape__ ("stop", exact), model, @(dy) dy);
endfunction

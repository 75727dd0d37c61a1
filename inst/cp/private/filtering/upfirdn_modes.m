## The ways in which cupyx.scipy.signal.upfirdn extends a signal.

function modes = upfirdn_modes ()
  modes = {"constant", "wrap", "edge", "smooth", "symmetric", "reflect", "antisymmetric", ...
           "antireflect", "line"};
endfunction

## XP = cupyx.scipy.get_array_module (A, ...)
##
## The module of SciPy's functions for these arrays.  It is always cupyx.scipy,
## whose functions take host arrays too.
##
## Example:
##   xp = cupyx.scipy.get_array_module ([0 1]); xp.special.expit ([0 1])

function xp = get_array_module (varargin)
  xp = __cpgpu_objects__.module ("cupyx.scipy");
endfunction

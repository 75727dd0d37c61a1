## XP = cp.get_array_module (A, ...)
##
## The module for these arrays, so that XP.sum (A) is cp.sum (A).  It is always cp,
## whose functions take host arrays too.
##
## Example:
##   a = cp.arange (4); xp = cp.get_array_module (a); xp.linalg.norm (a)

function xp = get_array_module (varargin)
  xp = __cpgpu_objects__.module ("cp");
endfunction

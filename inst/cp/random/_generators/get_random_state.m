## RS = cp.random.get_random_state ()
##
## The generator of the functions of cp.random, and no copy of its state.  At
## first, it stands for whichever generator gpurng has chosen.
##
## Example:
##   rs = cp.random.get_random_state (); rs.seed (42); cp.random.rand (3)
##
## See also: cp.random.set_random_state.

function rs = get_random_state ()
  rs = __cpgpu_objects__.generator ("RandomState", __cpgpu__ ("numpy_random_stream"));
endfunction

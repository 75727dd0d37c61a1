## RS = cp.random.RandomState (SEED, "method", "XORWOW")
##
## A generator on cuRAND, which gives the numbers that CuPy's RandomState gives
## for the same SEED and the same calls.  That holds for uniform and normal
## numbers and the distributions that CuPy makes of them, for randint between
## scalar bounds, and for permutation and shuffle.  The others, such as gamma and
## poisson, have numbers of their own, and do not put the rest out of step.
## As in CuPy, normal and lognormal round host scalar parameters to float32.
##
## Its methods are the functions of cp.random that draw numbers, seed and
## tomaxint.  Copies of RS share its state.  Without SEED, the start is
## unpredictable.  "method" is "XORWOW", "MRG32K3A", "MTGP32", "MT19937" or
## "PHILOX4_32_10", or cuRAND's number for one of these.
##
## It needs NVIDIA's library cuRAND, but no GPU.
##
## Example:
##   try
##     rs = cp.random.RandomState (42); rs.rand (2, 3)
##   catch problem
##     disp (problem.message)  # says how to install cuRAND
##   end_try_catch
##
## See also: cp.random.set_random_state, cp.random.default_rng.

function rs = RandomState (varargin)
  name = "random.RandomState";
  [seed, method] = read_keywords (name, varargin, "seed", [], "method", "XORWOW");
  rs = __cpgpu_objects__.generator ("RandomState", curand_stream (name, method, seed));
endfunction

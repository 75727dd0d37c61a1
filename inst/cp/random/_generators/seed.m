## cp.random.seed (SEED)
##
## Restart the generator of the functions of cp.random: the one that they share
## with gpurng, unless cp.random.set_random_state has given them another.  SEED is
## a whole number that is not negative, or a vector of them.  Without it, the
## start is unpredictable.  The numbers are not those that NumPy gives for that
## seed; cp.random.RandomState gives CuPy's.
##
## Example:
##   cp.random.seed (42); cp.random.rand (3)

function seed (varargin)
  given = read_keywords ("random.seed", varargin, "seed", []);
  __cpgpu__ ("seed_numpy_stream", random_seed ("random.seed", given));
endfunction

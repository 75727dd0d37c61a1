## cp.random.seed (SEED)
##
## Restart the generator that the functions of cp.random share with gpurng.
## SEED is a whole number that is not negative.  Without it, the start is
## unpredictable.  The numbers are not those that NumPy gives for that seed.
##
## Example:
##   cp.random.seed (42); cp.random.rand (3)

function seed (varargin)
  given = __cpgpu_keywords__ ("random.seed", varargin, "seed", []);
  [~] = __cpgpu__ ("random_state", __cpgpu_seed__ ("random.seed", given));
endfunction

## RNG = cp.random.default_rng (SEED)
##
## A generator with a state of its own, which copies of RNG share.  Its methods
## are the functions of cp.random that draw numbers.
##
## SEED is a whole number or a vector of them, and starts a Philox4x32-10.
## Without it, the start is unpredictable.  It may also be a bit generator, such
## as cp.random.MRG32k3a gives, or another generator, whose state is then shared.
##
## Example:
##   rng = cp.random.default_rng (42); rng.normal (0, 1, [2 3])
##
## See also: cp.random.RandomState, cp.random.Generator.

function rng = default_rng (varargin)
  seed = read_keywords ("random.default_rng", varargin, "seed", []);
  if (isa (seed, "__cpgpu_objects__.generator"))
    stream = stream_of (seed);
  else
    stream = __cpgpu__ ("new_random_stream", "philox", random_seed ("random.default_rng", seed));
  endif
  rng = __cpgpu_objects__.generator ("Generator", stream);
endfunction

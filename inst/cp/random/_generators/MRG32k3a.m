## BITS = cp.random.MRG32k3a (SEED)
##
## L'Ecuyer's bit generator MRG32k3a.
##
## Give it to cp.random.Generator.  BITS.random_raw (SIZE) draws int32 numbers.
## Without SEED, the start is unpredictable.
##
## Example:
##   rng = cp.random.Generator (cp.random.MRG32k3a (42)); rng.random (3)

function bits = MRG32k3a (varargin)
  bits = bit_generator ("random.MRG32k3a", "mrg32k3a", varargin);
endfunction

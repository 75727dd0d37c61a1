## BITS = cp.random.BitGenerator (SEED)
##
## The default bit generator, which is cp.random.Philox4x3210.
##
## Give it to cp.random.Generator.  BITS.random_raw (SIZE) draws int32 numbers.
## Without SEED, the start is unpredictable.
##
## Example:
##   rng = cp.random.Generator (cp.random.BitGenerator (42)); rng.random (3)

function bits = BitGenerator (varargin)
  bits = bit_generator ("random.BitGenerator", "philox", varargin);
endfunction

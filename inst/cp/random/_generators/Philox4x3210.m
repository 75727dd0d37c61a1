## BITS = cp.random.Philox4x3210 (SEED)
##
## The bit generator Philox4x32-10, whose numbers fuse with the work that uses them.
##
## Give it to cp.random.Generator.  BITS.random_raw (SIZE) draws int32 numbers.
## Without SEED, the start is unpredictable.
##
## Example:
##   rng = cp.random.Generator (cp.random.Philox4x3210 (42)); rng.random (3)

function bits = Philox4x3210 (varargin)
  bits = bit_generator ("random.Philox4x3210", "philox", varargin);
endfunction

## BITS = cp.random.XORWOW (SEED)
##
## Marsaglia's bit generator XORWOW, from cuRAND.
##
## Give it to cp.random.Generator.  BITS.random_raw (SIZE) draws int32 numbers.
## Without SEED, the start is unpredictable.
##
## Example:
##   try
##     rng = cp.random.Generator (cp.random.XORWOW (42)); rng.random (3)
##   catch problem
##     disp (problem.message)  # says how to install cuRAND
##   end_try_catch

function bits = XORWOW (varargin)
  bits = bit_generator ("random.XORWOW", "xorwow", varargin);
endfunction

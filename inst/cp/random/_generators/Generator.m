## RNG = cp.random.Generator (BIT_GENERATOR)
##
## A generator that draws from BIT_GENERATOR, which RNG.bit_generator gives back.
## Its methods are the functions of cp.random that draw numbers.
##
## Example:
##   rng = cp.random.Generator (cp.random.MRG32k3a (42)); rng.random (3)
##
## See also: cp.random.default_rng, cp.random.Philox4x3210, cp.random.MRG32k3a,
## cp.random.XORWOW.

function rng = Generator (varargin)
  bits = read_keywords ("random.Generator", varargin, "bit_generator", []);
  if (! is_generator (bits, "BitGenerator"))
    error ("cp.random.Generator: takes a bit generator, such as cp.random.Philox4x3210 (SEED)");
  endif
  rng = __cpgpu_objects__.generator ("Generator", stream_of (bits));
endfunction

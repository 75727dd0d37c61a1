## BITS = bit_generator (CALLER, ENGINE, ARGUMENTS)
##
## The bit generator cp.CALLER.  CuPy's "size", its count of states, has no meaning here.

function bits = bit_generator (caller, engine, given)
  seed = read_keywords (caller, given, "seed", [], "size", []);
  if (strcmp (engine, "xorwow"))
    stream = curand_stream (caller, engine, seed);
  else
    stream = __cpgpu__ ("new_random_stream", engine, random_seed (caller, seed));
  endif
  bits = __cpgpu_objects__.generator ("BitGenerator", stream);
endfunction

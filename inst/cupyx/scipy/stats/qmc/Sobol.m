## ENGINE = cupyx.scipy.stats.qmc.Sobol (D, "scramble", true, "bits", 30, "rng", RNG)
##
## The Sobol sequence in D dimensions, up to 20000: points that fill the unit cube
## more evenly than random ones.  It has 2^bits of them, and is best used in
## powers of two.  Copies of ENGINE share its place in the sequence.
##
## ENGINE.random (N) gives the next N points as the rows of an array, and
## ENGINE.random_base2 (M) the next 2^M.  ENGINE.fast_forward (N) skips N, and
## ENGINE.reset () goes back to the start.  The properties are d, bits, scramble,
## maxn and num_generated.
##
## Plain points are SciPy's.  Scrambled ones have SciPy's linear matrix scramble
## and digital shift, but not its random numbers.  "rng", or "seed", is a seed or
## a generator of cp.random; without it, the scramble is unpredictable.  The
## direction numbers come from NVIDIA's library cuRAND, which needs no GPU.
##
## Example:
##   try
##     engine = cupyx.scipy.stats.qmc.Sobol (2, "scramble", false);
##     engine.random_base2 (2)
##   catch problem
##     disp (problem.message)  # says how to install cuRAND
##   end_try_catch
##
## See also: parallel.gpu.sobolset.

function engine = Sobol (varargin)
  name = "cupyx.scipy.stats.qmc.Sobol";
  [d, scramble, bits, rng, seed] = read_keywords (name, varargin, "d", [], "scramble", true,
                                                  "bits", [], "rng", [], "seed", []);
  d = __cpgpu_random__.point_count (name, '"d"', d, 20000);
  bits = __cpgpu_random__.point_count (name, '"bits"', {bits, 30}{1 + is_none (bits)}, 64);
  if (bits == 0)
    error ('%s: "bits" must be at least 1', name);
  elseif (! (isscalar (scramble) && (islogical (scramble) || isnumeric (scramble))))
    error ('%s: "scramble" must be true or false', name);
  elseif (is_none (rng))
    rng = seed;
  elseif (! is_none (seed))
    error ('%s: takes "rng" or "seed", but not both', name);
  endif
  if (isa (rng, "__cpgpu_objects__.generator"))
    stream = stream_of (rng);
  else
    stream = __cpgpu__ ("new_random_stream", "philox", random_seed (name, rng));
  endif
  scramble = gather (scramble != 0);
  engine = __cpgpu_objects__.sobol (__cpgpu__ ("sobol_directions", name, d, bits, {stream}{scramble}),
                                    bits, scramble);
endfunction

## gpurng (SEED)
## gpurng ("default")
## gpurng ("shuffle")
## gpurng (..., GENERATOR)
## gpurng (GENERATOR)
## gpurng (SETTINGS)
## SETTINGS = gpurng (...)
##
## Seed, save or restore the generator of the device's random numbers: those from
## rand, randn, randi, rande, randg, randp and randperm with "gpuArray" or "like".
##
## SEED is a whole number from 0 to flintmax, and "shuffle" an unpredictable one,
## such as each Octave process starts with.  Both keep the kind of generator,
## unless GENERATOR is given.  "default" is Philox with the seed 0, and GENERATOR
## alone has the seed 0 too.  SETTINGS is a struct with the fields Type, Seed and
## State, from before the call.
##
## GENERATOR is "Philox" (Philox4x32-10, the default and the fastest), "Threefry"
## (Threefry4x64-20) or "CombRecursive" (MRG32k3a).  It is separate from the
## host's, so rand ("state", ...) does not affect it.  A seed gives the same
## uniform numbers and integers on every machine, and the others to within
## rounding.  They are not MATLAB's numbers.
##
## Example:
##   gpurng (42);
##   saved = gpurng ();
##   x = rand (1, 3, "gpuArray");
##   gpurng (saved);
##   isequal (x, rand (1, 3, "gpuArray"))
##
## See also: parallel.gpu.RandStream, gpuArray, rand.

function settings = gpurng (seed, generator)
  old = __cpgpu__ ("describe_random_stream", __cpgpu__ ("global_random_stream"));
  engines = __cpgpu_random__.engines ();
  if (nargin > 0)
    seed = gather (seed);
    engine = engines(old.engine).engine;
    if (nargin > 1)
      engine = __cpgpu_random__.engines ("gpurng", generator);
    elseif (is_word (seed, {"default"}))
      engine = "philox";
    elseif (is_word (seed, {engines.keyword, engines.type}))
      [seed, engine] = deal (0, __cpgpu_random__.engines ("gpurng", seed));
    endif
    [~] = __cpgpu__ ("global_random_stream", stream_for (seed, engine));
  endif
  if (nargout > 0 || nargin == 0)
    settings = struct ("Type", engines(old.engine).keyword, "Seed", old.seed, "State", old.state);
    if (old.inverts && strcmp (settings.Type, "philox"))
      settings.NormalTransform = "Inversion";
    endif
  endif
endfunction

function tf = is_word (x, words)
  tf = ischar (x) && isrow (x) && any (strcmpi (strrep (x, "-", "_"), words));
endfunction

function stream = stream_for (seed, engine)
  if (isstruct (seed))
    stream = restored (seed);
  elseif (is_word (seed, {"shuffle"}))
    stream = __cpgpu__ ("new_random_stream", engine, []);
  elseif (is_word (seed, {"default"}))
    stream = __cpgpu__ ("new_random_stream", engine, uint64 (0));
  elseif (isscalar (seed) && __cpgpu_random__.is_whole (seed, 0, flintmax ()))
    stream = __cpgpu__ ("new_random_stream", engine, uint64 (full (seed)));
  else
    error ('gpurng: SEED must be a whole number from 0 to flintmax, "default" or "shuffle"');
  endif
endfunction

## The state alone decides the numbers.  Without a type it is Philox's, whose first word is its seed.
function stream = restored (settings)
  is_valid = isscalar (settings) && isfield (settings, "State") && isa (settings.State, "uint64");
  if (is_valid)
    [engine, state] = deal ("philox", gather (settings.State));
    if (isfield (settings, "Type"))
      engine = __cpgpu_random__.engines ("gpurng", settings.Type);
    endif
    seed = state(1:min (end, 1));
    if (numel (state) != 2 && isfield (settings, "Seed")
        && __cpgpu_random__.is_whole (settings.Seed, 0, 2 ^ 64))
      seed = uint64 (full (gather (settings.Seed)));
    endif
    stream = __cpgpu__ ("new_random_stream", engine, seed, 0, 1,
                        isfield (settings, "NormalTransform"));
    is_valid = __cpgpu__ ("set_random_state", stream, state);
  endif
  if (! is_valid)
    error ("gpurng: SETTINGS must be a struct that gpurng returned");
  endif
endfunction

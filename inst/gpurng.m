## gpurng (SEED)
## gpurng ("default")
## gpurng ("shuffle")
## gpurng (..., "philox")
## gpurng (SETTINGS)
## SETTINGS = gpurng (...)
##
## Seed, save or restore the generator of the device's random numbers: those from
## rand, randn, randi, rande, randg, randp and randperm with "gpuArray" or "like".
##
## SEED is a whole number from 0 to flintmax.  "default" is the seed 0, and
## "shuffle" an unpredictable one, such as each Octave process starts with.
## SETTINGS is a struct with the fields Type, Seed and State, from before the call.
##
## The generator is Philox4x32-10.  It is separate from the host's, so
## rand ("state", ...) does not affect it.  A seed gives the same uniform numbers
## and integers on every machine, and the others to within rounding.
##
## Example:
##   gpurng (42);
##   saved = gpurng ();
##   x = rand (1, 3, "gpuArray");
##   gpurng (saved);
##   isequal (x, rand (1, 3, "gpuArray"))
##
## See also: gpuArray, rand.

function settings = gpurng (seed, generator = "philox")
  if (! (ischar (generator) && any (strcmpi (generator, {"philox", "Philox4x32-10"}))))
    error ('gpurng: the only generator is "philox"');
  endif
  if (nargin == 0)
    old = __cpgpu__ ("random_state");
  else
    old = __cpgpu__ ("random_state", state_for (gather (seed)));
  endif
  if (nargout > 0 || nargin == 0)
    settings = struct ("Type", "philox", "Seed", double (old(1)), "State", old);
  endif
endfunction

function state = state_for (seed)
  if (isstruct (seed))
    if (! (isscalar (seed) && isfield (seed, "State") && isa (seed.State, "uint64")
           && numel (seed.State) == 2))
      error ("gpurng: SETTINGS must be a struct that gpurng returned");
    endif
    state = gather (seed.State);
  elseif (ischar (seed) && strcmpi (seed, "shuffle"))
    state = "shuffle";
  elseif (ischar (seed) && strcmpi (seed, "default"))
    state = uint64 ([0; 0]);
  elseif (isnumeric (seed) && isreal (seed) && isscalar (seed) && seed == fix (seed)
          && seed >= 0 && seed <= flintmax ())
    state = [uint64(full (seed)); 0];
  else
    error ('gpurng: SEED must be a whole number from 0 to flintmax, "default" or "shuffle"');
  endif
endfunction

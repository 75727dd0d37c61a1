## SEED = __cpgpu_random__.seed (CALLER, GIVEN)
##
## The seed of a parallel.gpu.RandStream, as a uint64.

function seed = seed (caller, given)
  given = gather (given);
  if (ischar (given) && strcmpi (given, "shuffle"))
    given = __cpgpu__ ("unpredictable_seed");
  elseif (! (isscalar (given) && __cpgpu_random__.is_whole (given, 0, flintmax ())))
    error ('%s: Seed must be a whole number from 0 to flintmax, or "shuffle"', caller);
  endif
  seed = uint64 (full (given));
endfunction

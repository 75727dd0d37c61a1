## CAPSULES = __cpgpu_random__.new_streams (CALLER, GENERATOR, OPTIONS, INDICES, COUNT)
##
## A cell of the core's streams at these INDICES, from 1, among COUNT.  OPTIONS has
## the fields Seed and NormalTransform.

function capsules = new_streams (caller, generator, options, indices, count)
  engine = __cpgpu_random__.engines (caller, generator);
  seed = __cpgpu_random__.seed (caller, options.Seed);
  inverts = __cpgpu_random__.inverts (caller, engine, options.NormalTransform);
  count = full (double (count));
  capsules = arrayfun (@(k) __cpgpu__ ("new_random_stream", engine, seed, k - 1, count, inverts),
                       full (double (indices(:).')), "UniformOutput", false);
endfunction

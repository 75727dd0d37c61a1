## KNOWN = __cpgpu_random__.generator_methods ()
##
## For each kind of generator in cp.random, a struct of its methods: what to call
## while its stream is the current one.

function known = generator_methods ()
  files = readdir (fullfile (__cpgpu_package__.folder (), "private", "cp", "random"));
  names = regexp (files, '^[a-z_]+(?=\.m$)', "match", "once");
  names = setdiff (names, {"", "default_rng", "get_random_state", "seed", "set_random_state"});
  drawing = cell2struct (strcat ("cp.random.", names(:)), names(:));

  known.Generator = known.RandomState = drawing;
  known.Generator.bit_generator = ...
    @() __cpgpu_objects__.generator ("BitGenerator", __cpgpu__ ("numpy_random_stream"));
  known.RandomState.seed = "cp.random.seed";
  known.RandomState.tomaxint = @(varargin) cp.random.randint (0, 2 ^ 63, varargin{:});
  known.BitGenerator.random_raw = ...
    @(varargin) cp.astype (cp.random.randint (0, 2 ^ 32, varargin{:}), "int32");
endfunction

classdef RandStream < handle
  ## S = parallel.gpu.RandStream (GENERATOR)
  ## S = parallel.gpu.RandStream (GENERATOR, "Seed", SEED, "NormalTransform", TRANSFORM)
  ## [S1, ...] = parallel.gpu.RandStream.create (GENERATOR, "NumStreams", N, ...)
  ##
  ## A stream of random numbers on the device, with a state of its own that copies
  ## of S share.  rand, randn, randi and randperm take S as their first argument,
  ## and then give gpuarrays.
  ##
  ## GENERATOR is "Philox", "Threefry" or "CombRecursive"; see gpurng.  SEED is a
  ## whole number from 0 (the default) to flintmax, or "shuffle".  TRANSFORM is
  ## "Inversion", or for Philox also "BoxMuller", which is its default.
  ##
  ## create makes N streams of one seed that are independent of each other.  It also
  ## takes "StreamIndices", to make only some of them, and "CellOutput", to give
  ## them in a cell.
  ##
  ## Setting S.Substream goes to the start of another independent part of S, from 1
  ## to 2^51.  S.State can be saved and set again.  reset (S) goes back to the start,
  ## and reset (S, SEED) to that of another seed.  The other properties are Type,
  ## Seed, NumStreams, StreamIndex, NormalTransform, Antithetic and FullPrecision.
  ##
  ## parallel.gpu.RandStream.getGlobalStream () gives the stream that gpurng
  ## controls, and parallel.gpu.RandStream.setGlobalStream (S) puts S in its place
  ## and gives the old one.  parallel.gpu.RandStream.list () shows the generators.
  ##
  ## Example:
  ##   [a, b] = parallel.gpu.RandStream.create ("CombRecursive", "NumStreams", 2);
  ##   [rand(a, 1, 3); randn(b, 1, 3)]
  ##
  ## See also: gpurng, parallel.gpu.sobolset.

  properties (Access = private)
    capsule
  endproperties

  properties (Dependent, SetAccess = private)
    Type
    Seed
    NumStreams
    StreamIndex
    Antithetic
    FullPrecision
  endproperties

  properties (Dependent)
    State
    Substream
    NormalTransform
  endproperties

  methods
    ## The static methods give a struct that holds the core's stream.
    function s = RandStream (generator, varargin)
      name = "parallel.gpu.RandStream";
      if (nargin == 0)
        error ('%s: needs a generator: "Philox", "Threefry" or "CombRecursive"', name);
      elseif (isstruct (generator) && isfield (generator, "capsule"))
        s.capsule = generator.capsule;
        return;
      endif
      options = __cpgpu_random__.options (name, varargin, struct ("Seed", 0, "NormalTransform", ""));
      made = __cpgpu_random__.new_streams (name, generator, options, 1, 1);
      s.capsule = made{1};
    endfunction

    function type = get.Type (s)
      engines = __cpgpu_random__.engines ();
      type = engines(described (s).engine).type;
    endfunction

    function seed = get.Seed (s)
      seed = described (s).seed;
    endfunction

    function count = get.NumStreams (s)
      count = described (s).siblings;
    endfunction

    function index = get.StreamIndex (s)
      index = described (s).index;
    endfunction

    function tf = get.Antithetic (s)
      tf = false;
    endfunction

    function tf = get.FullPrecision (s)
      tf = true;
    endfunction

    function state = get.State (s)
      state = described (s).state;
    endfunction

    function set.State (s, state)
      if (! __cpgpu__ ("set_random_state", s.capsule, gather (state)))
        error ("parallel.gpu.RandStream: State must be one that a stream of type %s had", s.Type);
      endif
    endfunction

    function index = get.Substream (s)
      index = described (s).substream;
    endfunction

    function set.Substream (s, index)
      index = gather (index);
      if (! (isscalar (index) && __cpgpu_random__.is_whole (index, 1, 2 ^ 51)))
        error ("parallel.gpu.RandStream: Substream must be a whole number from 1 to 2^51");
      endif
      __cpgpu__ ("restart_random_stream", s.capsule, full (double (index)) - 1);
    endfunction

    function transform = get.NormalTransform (s)
      transform = merge (described (s).inverts != 0, "Inversion", "BoxMuller");
    endfunction

    function set.NormalTransform (s, transform)
      engine = __cpgpu_random__.engines ("parallel.gpu.RandStream", s.Type);
      [~] = __cpgpu__ ("describe_random_stream", s.capsule,
                       __cpgpu_random__.inverts ("parallel.gpu.RandStream", engine, transform));
    endfunction

    function value = get (s, name)
      value = struct ();
      for each = {"Type", "Seed", "NumStreams", "StreamIndex", "State", "Substream", ...
                  "NormalTransform", "Antithetic", "FullPrecision"}
        value.(each{1}) = s.(each{1});
      endfor
      if (nargin > 1)
        names = fieldnames (value);
        if (! (ischar (name) && any (strcmpi (name, names))))
          error ("get: the properties of a stream are %s", strjoin (names', ", "));
        endif
        value = value.(names{strcmpi (name, names)});
      endif
    endfunction

    function set (s, varargin)
      for k = 1:2:numel (varargin)
        given = __cpgpu_random__.options ("set", varargin(k:min (k + 1, end)),
                                          struct ("State", {{}}, "Substream", {{}},
                                                  "NormalTransform", {{}}));
        for [value, name] = given
          if (strcmpi (name, varargin{k}))
            s.(name) = value;
          endif
        endfor
      endfor
    endfunction

    function reset (s, seed)
      if (nargin < 2)
        __cpgpu__ ("restart_random_stream", s.capsule, 0);
      else
        __cpgpu__ ("restart_random_stream", s.capsule, 0, __cpgpu_random__.seed ("reset", seed));
      endif
    endfunction

    function x = rand (s, varargin)
      x = __cpgpu_random__.draw ("rand", s, varargin);
    endfunction

    function x = randn (s, varargin)
      x = __cpgpu_random__.draw ("randn", s, varargin);
    endfunction

    function x = randi (s, varargin)
      x = __cpgpu_random__.draw ("randi", s, varargin);
    endfunction

    function x = randperm (s, varargin)
      x = __cpgpu_random__.draw ("randperm", s, varargin);
    endfunction

    ## Whether they are one stream, as handles are compared.
    function tf = eq (a, b)
      tf = (isa (a, "parallel.gpu.RandStream") && isa (b, "parallel.gpu.RandStream")
            && described (a).identity == described (b).identity);
    endfunction

    function tf = ne (a, b)
      tf = ! eq (a, b);
    endfunction

    ## Whether they will give the same numbers.
    function tf = isequal (a, varargin)
      is_stream = @(x) isa (x, "parallel.gpu.RandStream");
      tf = is_stream (a) && all (cellfun (@(b) is_stream (b) && isequal (get (a), get (b)), varargin));
    endfunction

    function disp (s)
      is_global = s == parallel.gpu.RandStream.getGlobalStream ();
      printf ("  %s random stream on the device%s\n", s.Type,
              merge (is_global, " (the global one)", ""));
      printf ("%20s: %d\n", "Seed", s.Seed, "StreamIndex", s.StreamIndex,
              "NumStreams", s.NumStreams, "Substream", s.Substream);
      printf ("%20s: %s\n", "NormalTransform", s.NormalTransform);
    endfunction
  endmethods

  methods (Hidden)
    function capsule = stream_of (s)
      capsule = s.capsule;
    endfunction

    function facts = described (s)
      facts = __cpgpu__ ("describe_random_stream", s.capsule);
    endfunction
  endmethods

  methods (Static)
    function varargout = create (generator = [], varargin)
      name = "parallel.gpu.RandStream.create";
      options = __cpgpu_random__.options (name, varargin,
                                          struct ("NumStreams", 1, "StreamIndices", [], "Seed", 0,
                                                  "NormalTransform", "", "CellOutput", false));
      [count, indices] = deal (options.NumStreams, options.StreamIndices);
      if (! (isscalar (count) && __cpgpu_random__.is_whole (count, 1, flintmax ())))
        error ("%s: NumStreams must be a whole number from 1 to flintmax", name);
      elseif (isempty (indices))
        indices = 1:double (count);
      elseif (! __cpgpu_random__.is_whole (indices, 1, count))
        error ("%s: StreamIndices must be whole numbers from 1 to NumStreams", name);
      endif
      in_cell = options.CellOutput;
      if (! (isscalar (in_cell) && (islogical (in_cell) || isnumeric (in_cell))))
        error ("%s: CellOutput must be true or false", name);
      elseif (max (nargout, 1) != merge (in_cell != 0, 1, numel (indices)))
        error ("%s: needs one output for each stream, or with CellOutput one in all", name);
      endif
      varargout = cellfun (@(capsule) parallel.gpu.RandStream (struct ("capsule", capsule)),
                           __cpgpu_random__.new_streams (name, generator, options, indices, count),
                           "UniformOutput", false);
      if (in_cell)
        varargout = {varargout};
      endif
    endfunction

    function s = getGlobalStream ()
      s = parallel.gpu.RandStream (struct ("capsule", __cpgpu__ ("global_random_stream")));
    endfunction

    function varargout = setGlobalStream (s)
      if (nargin != 1 || ! isa (s, "parallel.gpu.RandStream"))
        error ("parallel.gpu.RandStream.setGlobalStream: takes a parallel.gpu.RandStream");
      endif
      old = __cpgpu__ ("global_random_stream", stream_of (s));
      if (nargout > 0)
        varargout = {parallel.gpu.RandStream(struct ("capsule", old))};
      endif
    endfunction

    function list ()
      printf ("These generators of random numbers run on the device, with streams and substreams:\n");
      for row = __cpgpu_random__.engines ()
        printf ("  %-16s %-14s %s\n", row.type, row.keyword, row.about);
      endfor
    endfunction
  endmethods
endclassdef

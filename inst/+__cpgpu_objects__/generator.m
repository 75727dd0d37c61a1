## A Generator, RandomState or BitGenerator of cp.random.  Its methods are the
## functions of cp.random, run with its stream in place of the shared one.

classdef generator < handle
  properties (Access = private)
    kind
    stream  # [] for whichever is the global one
  endproperties

  methods
    function self = generator (kind, stream)
      self.kind = kind;
      self.stream = stream;
    endfunction

    function kind = kind_of (self)
      kind = self.kind;
    endfunction

    function stream = stream_of (self)
      stream = self.stream;
    endfunction

    function varargout = subsref (self, places)
      persistent known = __cpgpu_random__.generator_methods ();
      own = known.(self.kind);
      name = places(1).subs;
      if (! (ischar (name) && isfield (own, name)))
        error ("cp.random.%s: the methods of a generator are %s", self.kind,
               strjoin (sort (fieldnames (own))', ", "));
      endif
      called = numel (places) > 1 && strcmp (places(2).type, "()");
      given = {};
      if (called)
        given = places(2).subs;
      endif
      shared = __cpgpu__ ("numpy_random_stream", self.stream);
      unwind_protect
        if (strcmp (name, "seed"))
          varargout = {};
          feval (own.seed, given{:});
        else
          varargout = {feval(own.(name), given{:})};
        endif
      unwind_protect_cleanup
        [~] = __cpgpu__ ("numpy_random_stream", shared);
      end_unwind_protect
      if (numel (places) > 1 + called)
        varargout = {subsref(varargout{1}, places(2 + called:end))};
      endif
    endfunction

    function disp (self)
      printf ("  <%s>\n", self.kind);
    endfunction
  endmethods
endclassdef

## G = cpgpu.checkpoint (F)
##
## Make a function that gives what F does, but keeps none of its intermediate
## values for a gradient.  The backward pass calls F again instead.
##
## Cut a loop of N steps into about sqrt (N) calls of G, and its gradient takes
## memory for about 2 * sqrt (N) steps, at the price of running them twice.  Calls
## may nest.  F may have several outputs, and may use traced values that it has
## captured.  It must give the same results the second time: its random numbers
## are repeated, but not changes to global or persistent variables.
##
## Example:
##   twice = cpgpu.checkpoint (@(x) sin (sin (x)));
##   g = cpgpu.grad (@(x) sum (twice (twice (x))));
##   g ([0.1 0.2])
##
## See also: cpgpu.grad.

function g = checkpoint (f = [])
  f = __cpgpu_gradients__.read_request ("cpgpu.checkpoint", f);
  run = @apply;
  g = @(varargin) run (f, varargin);
endfunction

function varargout = apply (f, args)
  varargout = cell (1, max (nargout, 1));
  if (! __cpgpu_tape__ ("recording"))
    [varargout{:}] = f (args{:});
    return;
  endif
  before = generators ();
  segment = __cpgpu_tape__ ("segment");
  [varargout{:}] = f (args{:});
  used = __cpgpu_tape__ ("used", segment, varargout);
  drawn = ! cellfun (@isequal, before, generators ());
  ## Results that are not traced, such as counters, stay as they are.
  traced = cellfun (@(y) __cpgpu_tape__ ("traced", y), varargout);
  run = @gradients;
  varargout(traced) = __cpgpu_tape__ ("attach", "cpgpu.checkpoint", varargout(traced), used,
                                      @(dy) run (f, args, used, traced, dy, before, drawn),
                                      "traced only");
endfunction

function dx = gradients (f, args, used, traced, dy, states, drawn)
  if (any (drawn))
    now = generators ();
    restore = onCleanup (@() set_generators (now, drawn));
    set_generators (states, drawn);
  endif
  tape = __cpgpu_tape__ ("open");
  __cpgpu_tape__ ("rewatch", tape, used);
  y = cell (size (traced));
  [y{:}] = f (args{:});
  y = __cpgpu_tape__ ("full", y(traced));
  __cpgpu_tape__ ("close", tape);
  dx = __cpgpu_tape__ ("gradient", tape, y, dy, used, "last");
endfunction

function states = generators ()
  states = {gpurng(), rand("state"), randn("state"), rande("state"), randg("state"), ...
            randp("state")};
endfunction

function set_generators (states, drawn)
  if (drawn(1))
    gpurng (states{1});
  endif
  names = {"", "rand", "randn", "rande", "randg", "randp"};
  for k = find (drawn(2:end)) + 1
    feval (names{k}, "state", states{k});
  endfor
endfunction

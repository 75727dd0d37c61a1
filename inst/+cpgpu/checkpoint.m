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
  f = __cpgpu_package__.gradient_request ("cpgpu.checkpoint", f);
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
  after = generators ();
  drawn = [! size_equal(before{2}, after{2}) || any(before{2} != after{2}), any(before{3} != after{3})];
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

## The device's generator, and a column for each of the host's.
function states = generators ()
  stream = __cpgpu__ ("global_random_stream");
  states = {stream, __cpgpu__("describe_random_stream", stream).state, ...
            [rand("state"), randn("state"), rande("state"), randg("state"), randp("state")]};
endfunction

## Only those that DRAWN marks, since setting a state also chooses a kind of generator.
function set_generators (states, drawn)
  if (drawn(1))
    __cpgpu__ ("set_random_state", states{1:2});
  endif
  names = {"rand", "randn", "rande", "randg", "randp"};
  for k = find (drawn(2:end))
    feval (names{k}, "state", states{3}(:,k));
  endfor
endfunction

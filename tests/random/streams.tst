## parallel.gpu.RandStream, and the generators of gpurng.

## L'Ecuyer's recurrences in doubles, which hold their products exactly.  Two outputs make a number.
%!function [x, state] = mrg (state, count)
%!  [m1, m2, state] = deal (4294967087, 4294944443, double (state(1:6)));
%!  z = zeros (2, count);
%!  for k = 1:2 * count
%!    first = mod (1403580 * state(2) - 810728 * state(1), m1);
%!    second = mod (527612 * state(6) - 1370589 * state(4), m2);
%!    state = [state(2:3); first; state(5:6); second];
%!    z(k) = (first - second + m1 * (first <= second)) * (1 / (m1 + 1));
%!  endfor
%!  x = mod (z(1, :) + z(2, :) * 2 ^ -24, 1)';
%!endfunction

## The state after 2^DOUBLINGS outputs, by squaring the matrices of the recurrences.
%!function state = jumped (state, doublings)
%!  parts = {[0 1 0; 0 0 1; -810728 1403580 0], 4294967087; [0 1 0; 0 0 1; -1370589 0 527612], 4294944443};
%!  for part = 1:2
%!    m = parts{part, 2};
%!    product = @(a, b) mod (mod (a * floor (b / 2 ^ 16), m) * 2 ^ 16 + a * mod (b, 2 ^ 16), m);
%!    a = mod (parts{part, 1}, m);
%!    for k = 1:doublings
%!      a = product (a, a);
%!    endfor
%!    state(3 * part - 2:3 * part) = product (a, double (state(3 * part - 2:3 * part)));
%!  endfor
%!endfunction

%!shared generators
%! generators = {"Philox", "Threefry", "CombRecursive"};

%!test
%! s = parallel.gpu.RandStream ("CombRecursive");
%! assert (s.State, repmat (uint64 (12345), 6, 1));
%! [x, state] = mrg (s.State, 2100);
%! assert (gather (rand (s, 2100, 1)), x);
%! assert (s.State, uint64 (state));

%!test  # runs longer than a tile, in several teams
%! s = parallel.gpu.RandStream ("mrg32k3a", "Seed", 3);
%! start = s.State;
%! x = rand (s, 2 ^ 21 + 2 ^ 10 + 37, 1);
%! assert (gather (x(1:70)), mrg (start, 70));
%! assert (gather (x(2 ^ 12 + (1:70))), mrg (jumped (start, 13), 70));
%! [last, state] = mrg (jumped (jumped (start, 22), 11), 37);
%! assert ({gather(x(end - 36:end)), s.State}, {last, uint64(state)});

%!test  # its streams are 2^127 outputs apart, and their substreams 2^76
%! [a, b] = parallel.gpu.RandStream.create ("mrg32k3a", "NumStreams", 9, "StreamIndices", [1 5], "Seed", 7);
%! assert (b.State(1:6), jumped (a.State, 129));
%! start = b.State(1:6);
%! b.Substream = 3;
%! assert (b.State(1:6), jumped (start, 77));
%! assert ({b.Type, b.Seed, b.NumStreams, b.StreamIndex, b.Substream}, {"MRG32K3A", 7, 9, 5, 3});

%!test  # Threefry's published block for a key and a counter of zeros
%! words = {"09218ebde6c85537", "55941f5266d86105", "4bd25e16282434dc", "ee29ec846bd2e40b"};
%! x = gather (rand (parallel.gpu.RandStream ("Threefry4x64_20"), 4, 1));
%! assert (floor (x * 2 ^ 52), hex2dec (char (words)(:, 1:13)));

%!test  # neither the sizes of the draws nor another stream's change the numbers
%! for name = generators
%!   for f = {@rand, @randn, @(s, varargin) randi (s, 1000, varargin{:})}
%!     s = parallel.gpu.RandStream (name{1}, "Seed", 1);
%!     whole = gather (f{1} (s, 300, 1));
%!     reset (s);
%!     first = f{1} (s, 3, 1);
%!     rand (2, "gpuArray");
%!     assert (gather ([first; f{1}(s, 0, 1); f{1}(s); f{1}(s, 296, 1)]), whole);
%!   endfor
%! endfor

%!test  # distributions, and the independence of streams, substreams and seeds
%! n = 2e4;
%! follows = @(x) assert (max (abs (sort (double (gather (x))) - (1:n)' / n)(:)) < 2.2 / sqrt (n));
%! for name = generators
%!   streams = parallel.gpu.RandStream.create (name{1}, "NumStreams", 3, "CellOutput", true);
%!   streams(4:5) = {parallel.gpu.RandStream(name{1}), parallel.gpu.RandStream(name{1}, "Seed", 1)};
%!   set (streams{4}, "Substream", 2);
%!   x = cell2mat (cellfun (@(s) gather (rand (s, n, 1)), streams, "UniformOutput", false));
%!   follows (x);
%!   assert (corr (x), eye (5), 4 / sqrt (n));
%!   s = parallel.gpu.RandStream (name{1}, "NormalTransform", "Inversion");
%!   assert (gather (erfc (-randn (s, n, 1) / sqrt (2)) / 2), x(:, 1), 1e-14);
%!   follows (rand (s, n, 1, "single"));
%!   follows (randi (s, 1e9, n, 1) / 1e9);
%!   follows (randperm (s, 1e12, n)' / 1e12);
%!   assert (sort (gather (randperm (s, 50))), 1:50);
%! endfor

%!test  # State, Substream and reset
%! for name = generators
%!   s = parallel.gpu.RandStream (name{1}, "seed", 5);
%!   first = gather (rand (s, 1, 3));
%!   s.Substream = 2 ^ 51;
%!   start = gather (rand (s, 1, 3));
%!   saved = s.State;
%!   x = gather (randn (s, 1, 3));
%!   reset (s);
%!   assert ({s.Substream, gather(rand (s, 1, 3))}, {1, first});
%!   s.State = saved;
%!   assert ({get(s, "substream"), gather(randn (s, 1, 3))}, {2 ^ 51, x});
%!   s.Substream = s.Substream;
%!   assert (gather (rand (s, 1, 3)), start);
%!   reset (s, 6);
%!   assert (isequal (s, parallel.gpu.RandStream (name{1}, "Seed", 6)));
%!   assert (s != parallel.gpu.RandStream (name{1}, "Seed", 6));
%!   fail ("s.State = uint64 (1:3)", "State must be one that");
%! endfor
%! fail ("s.State = uint64 ([0 0 0 1 1 1])", "State must be one that a stream of type MRG32K3A had");
%! fail ("s.Substream = 0", "Substream must be a whole number from 1");
%! fail ("s.NormalTransform = 'BoxMuller'", 'NormalTransform must be "Inversion"');

%!test  # classes
%! s = parallel.gpu.RandStream ("Philox");
%! g = gpuarray (single (1));
%! mode = cpgpu.fallback ("error");
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! made = {rand(s, 2), randn(s, 2, "single"), randi(s, 5, 2, "int8"), rand(s, 2, "like", single (1)), ...
%!         randn(s, [2 2], "like", g), rand(s, 2, "gpuArray", "double"), rand(s, 2, class (g)), randperm(s, 2)};
%! assert (cellfun (@underlyingType, made, "UniformOutput", false),
%!         {"double", "single", "int8", "single", "single", "double", "single", "double"});
%! assert (all (cellfun (@isgpuarray, made)));
%! before = {gpurng(), s.State};
%! fail ("randi (s, 0)", "randi: ");
%! fail ("rand (s, 'state', 1)", "rand: a stream is seeded by reset");
%! assert ({gpurng(), s.State}, before);

%!test  # the global stream
%! restore = onCleanup (@() gpurng ("default"));
%! for name = generators
%!   gpurng (4, name{1});
%!   s = parallel.gpu.RandStream (name{1}, "Seed", 4);
%!   assert (rand (1, 3, "gpuArray"), rand (s, 1, 3));
%!   old = parallel.gpu.RandStream.setGlobalStream (s);
%!   current = parallel.gpu.RandStream.getGlobalStream ();
%!   assert (current == s && old != s);
%!   assert ([rand("gpuArray"), rand(s), gpuarray(cp.random.rand ())], rand (old, 1, 3));
%!   s.Substream = 4;
%!   saved = gpurng ();
%!   draws = @() gather ([arrayfun(@(x) x + rand (), zeros (1, 2, "gpuArray")), randg(2, "gpuArray"), ...
%!                        arrayfun(@(x) x + rand (), zeros (1, 2, "gpuArray"))]);
%!   x = draws ();
%!   assert (numel (unique (x)), 5);
%!   ## Seeding keeps the generator, and leaves the user's stream alone.
%!   state = s.State;
%!   gpurng (9);
%!   assert ({lower(gpurng().Type), gpurng().Seed, s.State}, {lower(name{1}), 9, state});
%!   gpurng ("default");
%!   assert (gpurng (saved), struct ("Type", "philox", "Seed", 0, "State", uint64 ([0; 0])));
%!   assert ({gpurng(), draws()}, {saved, x});
%! endfor
%! parallel.gpu.rng ("Threefry");
%! assert ({gpurng().Type, gpurng().Seed}, {"threefry", 0});

%!test  # the numbers of the first release
%! gpurng (struct ("Type", "philox", "Seed", 42, "State", uint64 ([42; 3])));
%! x = gather ([rand(1, 2, "gpuArray"), randn(1, 2, "gpuArray"), randi(1000, 1, 2, "gpuArray")]);
%! assert (x, [0.67063985293023265 0.83904544760622501 1.5531537781315894 0.64732783241468295 785 424], 1e-14);

%!test
%! assert (numel (strfind (evalc ("parallel.gpu.RandStream.list ()"), "\n")), 4);
%! s = parallel.gpu.RandStream ("Threefry", "Seed", 12);
%! assert (any (regexp (evalc ("s"), 'Threefry4x64_20 random stream.*Seed: 12')));
%! counts = counted (@() sqrt (rand (s, 1e4, 1)) + log (rand (s, 1e4, 1)));
%! assert (counts.waits, counted (@() rand (1e4, 1, "gpuArray")).waits);

%!error <RandStream: the only generators are> parallel.gpu.RandStream ("mt19937ar")
%!error <RandStream: needs a generator> parallel.gpu.RandStream ()
%!error <RandStream: Seed must be> parallel.gpu.RandStream ("Philox", "Seed", -1)
%!error <the names are Seed, NormalTransform> parallel.gpu.RandStream ("Philox", "Sead", 1)
%!error <needs one output for each stream> parallel.gpu.RandStream.create ("Philox", "NumStreams", 2)
%!error <StreamIndices must be> parallel.gpu.RandStream.create ("Philox", "StreamIndices", 2)
%!error <setGlobalStream: takes a> parallel.gpu.RandStream.setGlobalStream (1)

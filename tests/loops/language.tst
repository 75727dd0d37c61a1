## A taken loop is invisible: each part of the language, against Octave's own evaluation of it.

%!shared
%! addpath (fullfile (pwd (), "tests", "loops"));

## The statements, in a loop over k that keeps touching a small array x and a large one.
%!function seen = in_loop (statements, varargin)
%!  seen = assert_invisible ([{"x = to ((1:6)'); big = to (ones (2100, 1)); n = 0;", "for k = 1:6", ...
%!                             "x(k) += 1; big = big + 1;"}, statements, {"end"}], varargin{:});
%!endfunction

## Errors leave the same message, line, stack and variables.
%!test
%! for wrong = {"y = x(k + 2);", "x(5 - k) = 1;", "y = x(1:k+2, 1);", "x(1:2) = x(1:2+(k>4));", ...
%!              "y = x(k, 1 + (k > 4));", "y = big(1:3) + x(1:3+(k>4));", "y = x(1 + (k > 4) / 2);", ...
%!              "x(k + 2) += 1;", "if (0 / (x(k) - 6)) n++; end", "if (k > 4) y = missing (x); end", ...
%!              "if (k > 4) y += 1; end", "sum = x; y = sum(k + 2);", "c = {}; if (k > 4) y = c{:}; end", ...
%!              "s = struct ('a', {1, 2}); if (k > 4) s.a = x; end", "if (k > 4) for q = @sin, end; end"}
%!   assert (! isempty (in_loop (wrong).error));
%! endfor
%!test
%! inner = {"function y = outer (x, k)", "y = 1 + inner (x, k);", "end", ...
%!          "function y = inner (x, k)", "for j = 1:k+2", "y = x(j);", "end", "end"};
%! assert (numel (in_loop ({"y = outer (x, k);"}, "functions", inner).error{3}), 3);

## Output, warnings and `ans`.
%!test
%! seen = in_loop ({"printf ('%g ', x(k)); n = n + 1", "gather (x(k)) * 2;", "if (x(k) > 3 | k) disp (k); end", ...
%!                  "warning ('my:own', 'at %d', k);", "n++;"});
%! assert (seen.warning, "at 6");

%!test
%! warning ("on", "Octave:array-as-logical", "local");
%! assert (! isempty (in_loop ({"if (k == 6 && x > 0) n++; end"}).warning));

## Changes of type and size.
%!test in_loop ({"if (k == 4) x = single (x); end", "x(end+1) = x(k) / 3;", "if (k == 5) x = int8 (x); end"});
%!test in_loop ({"y(k) = sqrt (4 - x(k));", "z = sqrt (x(1:2) - k);"});
%!test in_loop ({"if (k == 4) x = gather (x); elseif (k == 6) x = to (x); end", "y = x(k) * 2;"});
%!test in_loop ({"y = (x(k) - 5) / (x(k) - 5); z = x(1:2) * NA;"});
%!test in_loop ({"e = x(1) + 1; y = (big / 7) .^ e; z = (x / 7) .^ e;"}, "host", false);
%!test in_loop ({"h(k) = x(k) / 7; if (h(k) > 0) y = sum (exp (h)); end"}, "host", false);

## A host array that device values are written into. Which side adds it up afterwards is the same.
%!test
%! for step = {"H(j,k) = H(j-1,k) + x(k) / 7; K = H; H(1,k) += x(1);", "H(j,k) = x(k) / j; n += H(j,k); H(1,k) = n;"}
%!   in_loop ({"if (k == 1) H = zeros (400, 6); end", "for j = 2:40", step{1}, "end", "y = sum (H(1:40,k));"}, "host", false);
%! endfor

## Copies stay apart.
%!test in_loop ({"y = x; s.x = x; c{k} = x; f = @() x; x(1) = -k; s.x(2) = k; t = s; t.x(3) = 0; z = f ();"});
%!test in_loop ({"x(2:end) = x(1:end-1); x = x(end:-1:1); x([1 1 2]) = x(1:3);"});

## Brackets, searches, flips and lines of an N-d array, which have tiny steps.
%!test
%! in_loop ({"a = [2.5, x(1); int8(x(2)), 1e9]; b = [x(k) > 2; 2]; c = [x(k), single(0.1)]; x([1 k]) = x([k 1]);", ...
%!           "[d, e] = max (int8 (x)); [~, f] = min (x' * 0); g = find (x' > 5, 1); h = sum (x > 3) + nnz (x(1:k));", ...
%!           "A = x * x'; l = fliplr (A + 1); m = flip (x'); o = A(1:2,:)(:); p = reshape (A(:,1:2)', 4, 3);", ...
%!           "T = reshape (A, 2, 3, 6); q = T(1,2,:) + 1; r = q + x; T(2,2,:) = x'; s = sum (q, 3); t = squeeze (q);"});
%!test
%! for wrong = {"y = [x(1:2), x(1:2+(k>4))];", "y = reshape (x, 2, 3 + (k > 4));", "y = x(k + 2)(:);", ...
%!              "T = reshape (x, 1, 1, 6); if (k > 4) y = T(1,1,:)'; end"}
%!   assert (! isempty (in_loop (wrong).error));
%! endfor
%!test in_loop ({"y = flipud (x); z = fliplr (x');"}, "functions", {"function y = flipud (x)", "y = -x;", "end"});

## Updates through a mask. The elements that it leaves out decide nothing.
%!test
%! in_loop ({"m = x > 4; a = x - 4; a(m) = sqrt (a(m)) .^ -1.5; b = x - 4; b(b < k - 4) = log (b(b < k - 4));", ...
%!           "c = complex (x, ! m); c(6) = Inf; d = c; d(m) = d(m) .* c(m); e = c; e(m) = -e(m); f = c; f(! m) -= 1i;", ...
%!           "g = x / 7; g(x == x(k)) .^= 3; h = x; h(m) *= single (2); l = x; l(m) -= mean (l(m)); o = x'; o(m) += 1;"},
%!          "host", false);
%!assert (! isempty (in_loop ({"m = x > 0; if (k > 4) x(m) = x(m) * x(m); end"}).error))

## Heads of loops, and jumps.
%!test
%! for head = {"1:0", "zeros (0, 3)", "x'", "[x, x]", "0:0.3:1", "x(1):x(2)", "x(1):x(1)", "{1, x}", "'ab'", ...
%!             "int8 (1):int8 (3)", "struct ('a', 1)", "x(k)", "-0:1", "ones (2, 1, 2)", "1:Inf"}
%!   in_loop ({"m = 0;", ["for q = " head{1}], "n += numel (q); last = q; if (++m > 6) break; end", "end"});
%! endfor
%!test
%! in_loop ({"for [value, key] = struct ('a', x, 'b', 2)", "n += value(1);", "end", "for s.i = 1:2", "x(s.i) += 1;", "end"});
%! in_loop ({"y = first_past (x, k);"}, "functions",
%!          {"function j = first_past (x, k)", "j = 0;", "while (true)", "j++;", "do", ...
%!           "if (x(j) > k) return; end", "until (true)", "end", "end"});
%!test
%! in_loop ({"switch (class (x)) case 'double', n += 1; otherwise, n = -1; end", ...
%!           "switch (x(k)) case 3, continue; case {4, 5}, n += 10; case 7, break; end", "n *= 2;"});

## `end` in every place.
%!test in_loop ({"c = {1, x}; y = x(min (end, k + 2)) + x([1 end])(end) + c{end}(end - 1) + big(x(end) + end / 2);"});

## Several outputs.
%!test
%! two = {"function [a, b, varargout] = two (x, k)", "a = x(k) / 2; varargout = {};", "if (k < 6) b = x; end", "end"};
%! for call = {"[x(k), y] = two (x, k);", "[~, ~] = two (x, k);", "[p, q, r] = two (x, 1);", "[m, i] = max (x);", ...
%!             "[x(k-1), ~] = two (x, k);", "x(k) = two (x, k) + 1;", "c = {x, 2}; [p, q] = deal (c{:});"}
%!   in_loop (call, "functions", two);
%! endfor

## Code that reaches into the frame.
%!test
%! in_loop ({"eval (sprintf ('v%d = x(k); x(1) = k;', k));", "n += exist ('v3') + numel (who ('v*'));", ...
%!           "y = peek (); poke (k);", "x(2) += y;", "m = named (x, n + 1);"}, "functions",
%!          {"function y = peek ()", "y = evalin ('caller', 'x(k)');", "end", ...
%!           "function poke (k)", "assignin ('caller', sprintf ('w%d', k), k);", "evalin ('caller', 'x(3) = k;');", "end", ...
%!           "function y = named (x, varargin)", "x(1) = 0; y = {inputname(1), nargin, nargout, x};", "end"});
%!test in_loop ({"if (k == 3) abs = x; elseif (k == 5) clear ('abs'); end", "y(k) = gather (abs (2));"});
%!test in_loop ({"if (k == 3) pi = 3; elseif (k == 5) clear ('pi'); end", "x(k) *= pi;"});
%!test
%! in_loop ({"[~, y] = outputs (x); [z, ~] = outputs (x);"}, "functions",
%!          {"function [a, b] = outputs (x)", "x(1) = 2; a = asked (x); b = [isargout(1), isargout(2), a];", "end", ...
%!           "function y = asked (x)", "x(1) = 1; y = isargout (1);", "end"});
%!test
%! in_loop ({"if (k == 1) global shared_x; shared_x = x; end", "shared_x(k) += 1; y = bump (k); z = shared_x(1);", ...
%!           "if (k == 6) clear ('-global', 'shared_x'); end"}, "functions",
%!          {"function y = bump (k)", "global shared_x; persistent total;", "if (k == 1) total = shared_x * 0; end", ...
%!           "for j = 1:3", "total(j) += shared_x(k); shared_x(1) -= 1;", "end", "y = total;", "end"});
%!test
%! in_loop ({"y = nest (x);"}, "functions",
%!          {"function x = nest (x)", "function add (j)", "x(j) += i;", "end", "for i = 1:4", "add (i); x(1) -= 1;", "end", "end"});
%!test in_loop ({"y = depth (x, k);"}, "functions",
%!              {"function y = depth (x, k)", "y = x(k);", "for j = 1:min (k - 1, 2)", "try", "y += depth (x, k - j);", "end", "end", "end"});
%!test
%! in_loop ({"kept = onCleanup (@() printf ('gone %d ', k));", "printf ('%g ', x(k)); kept = x(k) + 1;", ...
%!           "unwind_protect", "x(k) *= 2; y = x(k + 2);", "unwind_protect_cleanup", "x(1) = -k;", "end"});

## What a name means can change in mid-loop.
%!test
%! [kept, folder] = on_path ({"more/floor.m", "function y = floor (x)\n y = -x;\nend";
%!                            "methods/@double/ceil.m", "function y = ceil (x)\n y = 2 * x;\nend"});
%! warning ("off", "Octave:shadowed-function", "local");
%! folders = sprintf ("('%s/more', '%s/methods');", folder, folder);
%! in_loop ({["if (k == 4) addpath " folders " end"], "x(k) = floor (x(k) / 2) + ceil (k / 4);", ...
%!           ["if (k == 5) rmpath " folders " end"]});
%!test
%! [kept, folder] = on_path ({"edited.m", ""});
%! in_loop ({["write_files ('" folder "', {'edited.m', sprintf('function x = edited (x)\\n x(1) += %d;\\nend', k)});"], ...
%!           "clear edited;", "x = edited (x); x = edited (x);"});

## Objects, and the other kinds of device value.
%!test
%! kept = on_path ({"@meter/meter.m", "function m = meter (v)\n m = class (struct ('v', {v}), 'meter');\nend";
%!                  "@meter/plus.m", "function y = plus (a, b)\n assignin ('caller', 'added', 1); y = a.v + b;\nend";
%!                  "@meter/subsref.m", "function y = subsref (m, s)\n y = numel (s);\nend"});
%! in_loop ({"m = meter (x); s.m = m; y = m + x(k); z = m.a(1) + s.m(2) + m{1}.b; map = containers.Map ();", ...
%!           "map('a') = k; n += map('a');"});
%!test in_loop ({"S = to (speye (6)); D = diag (x); y = S * x + D * x; z = S(k,k);"});
%!test in_loop ({"a = cp.asarray (x); a(end) = k; a += 1; b = a(2:end) * 2; y = cp.asnumpy (b); a = b = 0;"}, "host", false);

## `table(g)`.
%!test
%! in_loop ({"table = (1:9) / 7; y = table(big); z = sum (exp (y)); w = y .* big'; v = int8 (table)(big); y(2) = 0;", ...
%!           "u = table(big + 3);"});

## The debugger, echo and Octave's profiler see every statement.
%!test
%! in_loop ({"if (k == 4) profile ('clear'); profile ('on'); end", "x(k) = x(k) / 2;", "if (k == 6)", "profile off;", ...
%!           "calls = profile ('info').FunctionTable; n = calls(strcmp ({calls.FunctionName}, 'binary /')).NumCalls;", ...
%!           "calls = 0;", "end"});
%!test
%! for watch = {"dbstop ('f', '6');", "echo ('on', 'all');"}
%!   text = ["function f ()\n x = gpuarray (1:9); k = 0;\n while (k < 8)\n k += 1;\n for j = 1:2\n x(k) += j;\n end\n" ...
%!           "if (k == 6) " watch{1} " end\n x(1) -= 1;\n end\n disp (gather (x));\nend"];
%!   [kept, folder] = on_path ({"f.m", text; "answers", repmat("disp (gather (x)); x(9) += 1;\ndbcont\n", 1, 8)});
%!   command = sprintf ("%s --norc --no-history --quiet --path %s --path %s --eval f <%s/answers 2>&1",
%!                      fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli"), fileparts (which ("gpuarray")), folder, folder);
%!   run = @(setting) nthargout (2, @system, ["CPGPU_LOOPS=" setting " " command]);
%!   output = run ("always");
%!   assert (output, run ("0"));
%!   assert (! isempty (strfind (output, "x(k) += j;")));
%! endfor

## Ctrl-C ends a loop that has no call in it, and loses nothing.
%!test
%! output = in_new_octave (["x = gpuarray (zeros (1, 3)); n = 0; unwind_protect, while (true) n += 1; x(2) = x(2) + 1;" ...
%!                          "if (n == 5000) system (sprintf ('sleep 0.2; kill -INT %d', getpid ()), false, 'async'); end; end;" ...
%!                          "unwind_protect_cleanup, printf ('<%d>', n > 5000 && any (n - gather (x(2)) == [0 1])); exit (0); end"]);
%! assert (! isempty (strfind (output, "<1>")));

## The package can go in mid-loop.
%!test
%! output = in_new_octave (["folder = fileparts (which ('gpuarray')); x = gpuarray (1:4); for k = 1:9, for j = 1:2, x(j) += 1; end;" ...
%!                          "if (k == 5) x = gather (x); rmpath (folder); end; end; printf ('<%d>', x);"]);
%! assert (! isempty (strfind (output, "<10><11><3><4>")));

## Rows of whole numbers and ranges, which are kept while their parts stay the same.
%!test
%! assert_invisible ({"x = to (sqrt (1:1500)); n = 1500; z = -0; h = 0.5; s = single (1);", ...
%!                    "for k = [1 1 2 2 700 n n]", ...
%!                    "  x = x([2:n, 1]) + sum (x([1:k-1, k+1:end])) / 2^20;", ...
%!                    "  p = [k:-2:0, 1:0, -k]; p(1) += 1; q = [k:-2:0, 1:0, -k];", ...
%!                    "  r = {1 ./ [z, 1:2], 1 ./ [-2:z], [h, 1:k], [s, 1:2], [1:0, k], [1:0], [1:k/2, end_of(k)]};", ...
%!                    "end", "for k = 1:9, x = x([1:end, end+k-1]); end"},
%!                   "functions", {"function k = end_of (k), end"}, "host", false);

## A number that an operator has met in every round may yet change, if only in its sign.
%!test
%! assert_invisible ({"x = to (1:1500); a = 3; b = 0;", "for k = 1:12", "  x = x * a / 2; y = 1 ./ (x * b);", ...
%!                    "  if (k == 8), a = 5; b = -b; end", "end"});

## BLAS rounds by how its factors lie, and tiny steps store what would have been views.
%!test
%! for type = {"double", "single"}
%!   assert_invisible ({["A = to (" type{1} " (sin (reshape (1:61^2, 61, 61)))); B = A';"], ...
%!                      "for k = 1:40", "  row = A(k,:); T = A(2:31,k:k+20)'; t = B(k,1);", ...
%!                      "  y = row * A; z = T * A(1:30,k); w = B * A(:,k); u = T * T';", "end"}, "host", false);
%! endfor

## Later work goes to the same side, which the rounding of its sums shows.
%!test
%! automatically (64, @assert_invisible,
%!                {"table = 1 ./ (1:9); x = to (sin (1:400)); s = zeros (5, 6);", "for k = 1:6", ...
%!                 "  i = floor (4.4 * (sin (k * x) + 1)) + 1; v = table(i); h = 1:400; h(1:200) = v(1:200);", ...
%!                 "  s(:,k) = [sum(v(1:60)); sum(i(1:60) / 7); sum(v(1:200)(1:60)); sum(h(1:60)); sum(v)];", ...
%!                 "  v(3) = 1; x += sum (v(1:60));", "end"}, "to", @(x) x + 0, "host", false);

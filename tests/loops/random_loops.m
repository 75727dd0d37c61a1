## [BODY, FUNCTIONS, IS_EXACT] = random_loops (SEED)
##
## A random program of nested loops, for assert_invisible.  If IS_EXACT, it has only operations whose
## bits are the same on the host.  Some of its statements fail, or change a type or a size.
function [body, functions, is_exact] = random_loops (seed)
  rand ("state", seed);
  is_exact = mod (seed, 2) == 0;
  n = pick ({4, 5, 7, 20, 37});
  g = struct ("is_exact", is_exact, "counters", {{}}, "depth", 0, "is_wild", rand () < 0.4);
  body = {sprintf("n = %d; h = 0.5; t = 2; c = 0; table = (1:n) / 4; order = [2:n, 1]; r = 2:n-1;", n), ...
          ["A = to (" pick({"", "", "", "single"}) " (rand (n) - 0.3)); B = to (rand (n));"], ...
          "x = to (rand (n, 1)); y = to (rand (1, n) - 0.5); z = to (zeros (n, 1)); s = to (0.25); u = to (3);", ...
          ["p = to (" pick({"", "int32", "uint8"}) " (order)); T = to (rand (n, 3, n));"], ...
          "S.v = to (rand (n, 1)); S.in.k = 2; C = {to(rand (n, 1)), 3}; H = rand (n, 1); R = zeros (n); f = @(q) q / 2;"};
  body = [body, loop(g), loop(g)];
  functions = {"function [a, b] = both (v, w)", "a = v; b = 0;", "for m = 1:3", "a = a / 2 + w;", ...
               "if (nargout < 2 && m == 2) return; end", "b = b + a;", "end", "end"};
endfunction

function choice = pick (options)
  choice = options{ceil (rand () * numel (options))};
endfunction

function lines = loop (g)
  counter = "ijk"(g.depth + 1);
  from = place (g);
  g.depth++;
  g.counters{end+1} = counter;
  inside = block (g);
  switch (pick ({"for", "for", "for", "over", "while", "do"}))
    case "for"
      head = pick ({"1:4", "4:-1:1", "1:2:4", ["1:min (" from ", 5)"], [from ":4"], "1:min (n, 9)", "1:u"});
      lines = [{["for " counter " = " head]}, inside, {"end"}];
    case "over"
      lines = [{["for " counter " = " pick({"order(1:4)", "p(1:3)", "[1 3 2]"})]}, inside, {"end"}];
    case "while"
      lines = [{[counter " = 0;"], ["while (" counter " < 4)"], [counter pick({"++;", " += 1;"})]}, inside, {"end"}];
    case "do"
      lines = [{[counter " = 0;"], "do", [counter " = " counter " + 1;"]}, inside, ...
               {["until (" counter " >= 4 || " condition(g) ")"]}];
  endswitch
endfunction

function lines = block (g)
  lines = {};
  for k = 1:ceil (3 * rand ())
    chance = rand ();
    if (chance < 0.25 && g.depth < 3)
      lines = [lines, loop(g)];
    elseif (chance < 0.4)
      jump = pick ({"break;", "continue;", "c++;", "c += 2;"});
      lines = [lines, {["if (" condition(g) ")"], simple(g), jump, ["elseif (" condition(g) ")"], ...
                       simple(g), "else", simple(g), "end"}];
    elseif (chance < 0.45)
      lines = [lines, {["switch (" place(g) ")"], "case 1", simple(g), pick({"case 2", "case {2, 3}"}), ...
                       pick({"continue;", simple(g)}), "otherwise", simple(g), "end"}];
    elseif (chance < 0.53)
      lines = [lines, {"try", wild(g), simple(g), "catch oops", "printf ('%s\\n', oops.message);", "end"}];
    elseif (chance < 0.56)
      lines = [lines, {"unwind_protect", simple(g), ["if (" condition(g) ") break; end"], ...
                       "unwind_protect_cleanup", simple(g), "end"}];
    elseif (chance < 0.62 && g.is_wild)
      lines{end+1} = wild (g);
    else
      lines{end+1} = simple (g);
    endif
  endfor
endfunction

## Each capital in braces stands for a random expression of that kind.
function text = filled (g, depth, choices, inexact = {})
  if (! g.is_exact)
    choices = [choices, inexact];
  endif
  text = pick (choices);
  span = pick ({"2:end", ":", "r", "1:2:end", "end:-1:1", "order", "p", "1:{I}-1", "{I}+1:end", "[1 end]"});
  if (! isfield (g, "span"))
    g.span = strrep (span, "{I}", place (g));
  endif
  text = strrep (text, "{R}", g.span);
  while (! isempty (at = regexp (text, '\{[ISVC]\}', "once")))
    part = {@(g, depth) place(g), @scalar, @vector, @(g, depth) condition(g)}{"ISVC" == text(at+1)};
    text = [text(1:at-1), part(g, depth - 1), text(at+3:end)];
  endwhile
endfunction

function text = place (g)
  text = pick ([g.counters, g.counters, g.counters, {"1", "t", "p(2)", "S.in.k", "n"}]);
endfunction

function text = scalar (g, depth)
  leaves = {"A({I},{I})", "B({I},end)", "x({I})", "y({I})", "z({I})", "A({I})", "s", "u", "h", "0.75", "{I} / 4", ...
            "T({I},2,{I})", "S.v({I})", "C{1}({I})", "C{2}", "table({I})", "H({I})", "numel (x)", "pi", "double (p({I}))"};
  if (depth <= 0 || rand () < 0.25)
    text = filled (g, 0, leaves);
    return;
  endif
  text = filled (g, depth, {"({S} + {S})", "({S} - {S})", "({S} * {S})", "({S} / (1 + abs ({S})))", "(-{S})", ...
                            "floor (3 * {S})", "mod ({S}, 0.75)", "max ({S}, {S})", "sqrt (abs ({S}))", "({S} > {S})", ...
                            "f ({S})", "both ({S}, {S})", "max ([({V}); 0.1])", "min (x)", "any (x > {S})", ...
                            "bitxor (u, bitshift (double (p({I})), 1))", "sign ({S})", ...
                            "min ([({S}), ({S}), 0.5])", "nnz ({V} > {S})", "sum (x > {S}, 1)", "numel (find ({V} < 0.5))", ...
                            "max (T({I},2,:))", "double (max ([p({I}); 2.5]))"},
                 {"({V}' * {V})", "(A({I},{R}) * B({R},{I}))", "dot (x, B(:,{I}))", "sum ({V})", "sum (A({I},:))", ...
                  "cos ({S})", "({S}) ^ 2", "abs ({S}) ^ u", "norm (x)", "sum (T({I},1,:) .* T(2,3,:))", "abs ({S}) ^ max ([u, 2])"});
endfunction

## They have as many rows as the span has places.
function text = vector (g, depth)
  leaves = {"A({R},{I})", "B({I},{R})'", "x({R})", "z({R})", "y({R})(:)", "S.v({R})", "T({R},1,{I})", "H({R})"};
  if (depth <= 0 || rand () < 0.25)
    text = filled (g, 0, leaves);
    return;
  endif
  text = filled (g, depth, {"({V} + {V})", "({V} .* {V})", "({S} * {V})", "({V} / 3)", "({V} - {S})", "abs ({V})", ...
                            "min ({V}, {S})", "({V} .* ({V} < {S}))", "({V} ./ (2 + {V} .^ 2))", ...
                            "flipud ({V})", "fliplr ({V}')(:)", "flip ({V} + 1, 1)", "squeeze (T({I},2,{R}))"},
                 {"tanh ({V})", "abs ({V}) .^ u", "(B({R},:) * x)"});
endfunction

function text = condition (g)
  text = filled (g, 2, {"{S} > {S}", "{S} < 0.5", "mod ({I}, 2)", "{S} > 0 && {I} != 2", "{I} == 3 | {S} > 0.5", ...
                        "! ({S} <= h)", "all (x > 0.1)", "x > 0.05"});
endfunction

function text = simple (g)
  text = filled (g, 3, {"A({I},{I}) = {S};", "B({I},{I}) -= {S} / 4;", "x({I}) = {S};", "y({I}) *= 0.5;", "z({I}) += {S};", ...
                        "s = {S};", "s += {S} / 8;", "w = {V};", "w = x; w({I}) = 1;", "A({R},{I}) = {V};", "x({R}) = {V};", ...
                        "B({I},{R}) += {V}' / 4;", "z({R}) = {S};", "T({I},3,{I}) = {S};", "S.v({I}) = {S};", "S.e = {S};", ...
                        "C{1}({I}) = {S};", "H({I}) = h * {I};", "h = h / 2 + 0.25;", "t = mod (t, 3) + 1;", "u = mod (u, 3) + 2;", ...
                        "x = x / 2 + B(:,{I});", "y(y > {S}) = 0.125;", "[s, w] = both ({S}, 1);", "[~, w] = both (x, {S});", ...
                        "printf ('%.17g\\n', {S});", "p([1 2]) = p([2 1]);", "W = {V} * y(1:2);", "eval ('s = s / 2;');", ...
                        "h = rand ();", "B(1:2,1:3) = B(2:4,1:2)';", "log_of(c+1) = {S};", "[s, at] = max (x);", ...
                        "[~, at] = min (abs (A(:,{I}))); A([{I} at],:) = A([at {I}],:);", "L = T({I},2,:) - {S};", ...
                        "T({I},1,{R}) = {V};", "T(1,2,:) += T({I},3,:) / 2;", "W = [({S}), 1; x(1:2), y(1:2)'];", ...
                        "x(x > h) = x(x > h) / 2 - z(x > h);", "B(B < s) += 0.125;", ...
                        "R({I},{I}) = R(1,{I}) / 2 + {S};", "R({I},{I}) += x({I});", ...
                        "w = find (y > {S}, 2);", "W = reshape (B(1:2,1:3), 3, 2);"});
endfunction

function text = wild (g)
  text = filled (g, 2, {"s = x(n + {I} - 2);", "x({I} - 1) = 2;", "x({I} / 2) = 1;", "z({R}) = x;", "w = x + B(1:3,1);", ...
                        "x(end+1) = {S}; x(1) = [];", "x = single (x);", "s = 0 * s / 0;", "clear w;", "w = nothing + 1;", ...
                        "B(n+1,{I}) = 1; B(end,:) = [];", "if (s / (c - 1) * 0) c++; end", "h = to (h);", "x = gather (x);", ...
                        "y({I}) = true;", "error ('my:own', 'at %d', c);", "w = p({I}) + int8 (1);", "w = S.absent;", ...
                        "w = B({I},{I},2);", "w = both (1, 2, 3);", "z({I}) = int8 (3);"},
                 {"s = sqrt (y({I}));", "z({I}) = 2i;"});
endfunction

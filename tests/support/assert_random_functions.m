## assert_random_functions (SEEDS)
##
## For each seed, write a random function of two scalars, with branches, loops and
## changes of class, and fail unless arrayfun gives on the device just what it
## gives on the host.  Only operations that are exact on a GPU are drawn.

function assert_random_functions (seeds)
  state = rand ("state");
  restore = onCleanup (@() rand ("state", state));
  for seed = seeds
    rand ("state", seed);
    other = one_of ("single", "int16", "uint8", "double");
    text = sprintf (["function [p, q] = __drawn__ (a, b)\n c = 1; d = 0;\n p = q = 0;\n%s", ...
                     " p = double (a) + double (c);\n q = double (b) - double (d);\nend"],
                    statements (3, false, other));
    eval (text);
    inputs = {randi([-6, 6], 3, 5) / 2, feval(other, randi([-9, 9], 3, 5))};
    try
      assert_as_host (@(a, b) arrayfun ("__drawn__", a, b), {inputs}, "types", "keep",
                      "outputs", 2);
    catch problem;
      error ("seed %d:\n%s\n%s", seed, text, problem.message);
    end_try_catch
  endfor
  clear __drawn__;
endfunction

function choice = one_of (varargin)
  choice = varargin{randi(nargin)};
endfunction

## In a pattern, E stands for an expression, C for a condition, V for a variable, B for a block
## and T for the other class.
function text = expand (pattern, depth, in_loop, other)
  text = "";
  for c = pattern
    switch (c)
      case "E"
        c = expression (min (depth, 2), other);
      case "C"
        c = expand (one_of ("E < E", "E >= E", "E == E", "E != E && E < 3", "V > 1 || ! (V < E)"),
                    1, false, other);
      case "V"
        c = one_of ("a", "b", "c", "d");
      case "B"
        c = statements (depth - 1, in_loop, other);
      case "T"
        c = other;
    endswitch
    text = [text, c];
  endfor
endfunction

function text = expression (depth, other)
  if (depth <= 0)
    pattern = one_of ("V", "V", "V", "2", "0.5", "(-3)");
  else
    pattern = one_of ("V", "(E + E)", "(E - E)", "(E * E)", "(E / 4)", "abs (E)", "floor (E)",
                      "max (E, E)", "mod (E, 3)", "T (E)", "double (E)", "((V > E) + E)", "(- E)",
                      "sqrt (abs (double (E)))");
  endif
  text = expand (pattern, depth - 1, false, other);
endfunction

function text = statements (depth, in_loop, other)
  text = "";
  for k = 1:randi (1 + (depth > 0) + 2 * (depth > 2)) + (depth > 2)
    patterns = {"V = E;", "V += E;", "V *= E;", "V--;"};
    if (in_loop)
      patterns(end+1:end+2) = {"if (C) break; end", "if (C) continue; end"};
    endif
    loops = {};
    if (depth > 0)
      patterns(end+1:end+4) = {"if (C)\nB end", "if (C)\nB elseif (C)\nB else\nB end", ...
                               "switch (E)\n case 1\nB case {0, 2}\nB otherwise\nB end", ...
                               "if (C) p = double (V); return; end"};
      loops = strrep ({"for #=1:min (3, double (V))\n V += #;\nB end", ...
                       "for #=1:-0.3:0\nB V -= #;\n end", ...
                       "# = 0; while (# < 3 && (C))\n #++;\nB end", ...
                       "# = 0; do\n #++;\nB until (# > 2 || (C))"}, "#", sprintf ("k%d", depth));
    endif
    pattern = one_of (patterns{:}, loops{:});
    text = [text, " ", expand(pattern, depth, in_loop || any (strcmp (pattern, loops)), other), "\n"];
  endfor
endfunction

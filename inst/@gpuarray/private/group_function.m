## The name under which group_statistic knows FUNC, or "" if it cannot apply it to
## VALS or FILL is no number.

function name = group_function (func, vals, fill)
  is_array = @(x) (isnumeric (x) || islogical (x)) && ! issparse (x);
  name = "";
  if (! (is_function_handle (func) && is_array (vals) && is_array (fill) && isscalar (fill)))
    return;
  endif
  text = func2str (func);
  if (text(1) == "@")
    ## A captured variable could have the name of a function.
    captured = functions (func).workspace;
    call = regexp (text, '^@\((\w+)\) (\w+) \(\1\)$', "tokens", "once");
    if (! isempty (call) && ! strcmp (call{:}) && ! isfield (captured{1}, call{2}))
      text = call{2};
    endif
  endif
  known = {"sum", "prod", "mean", "var", "std", "sumsq", "any", "all", "nnz", "numel", "length"};
  if (any (strcmp (text, known)) || (any (strcmp (text, {"min", "max", "median"})) && isreal (vals)))
    name = text;
  endif
endfunction

## G = __cpgpu_package__.numpy_formula (F)
##
## The function that gives for whole arrays what F does for each element, if F
## needs NumPy's rules and is a formula; otherwise [].  A formula is one of cp's
## elementwise functions, or an anonymous function made only of those, operators,
## numbers and captured scalars.

function g = numpy_formula (f)
  g = [];
  if (! is_function_handle (f))
    return;
  endif
  about = functions (f);
  if (! strcmp (about.type, "anonymous"))
    g = merge (is_elementwise (about.function), {f}, {[]}){1};
    return;
  endif
  [head, body] = strtok (about.function, ")");
  captured = about.workspace{1};
  values = struct2cell (captured)';
  is_number = @(x) (isnumeric (x) || islogical (x)) && isscalar (x) && ! issparse (x);
  if (! all (cellfun (is_number, values)))
    return;
  endif
  is_numpys = cellfun (@(x) __cpgpu__ ("numpy is array", x), values);
  if ((any (is_numpys) || any (strfind (body, "cp.")))
      && all (cellfun (@(x) x.ndim == 0, values(is_numpys)))
      && is_formula (body(2:end), [regexp(head, '\w+', "match"), fieldnames(captured)']))
    ## Between elements, the matrix operators are the elementwise ones.
    g = with_captured ([head, regexprep(body, '(?<!\.)([*/^])', '.$1')], captured);
  endif
endfunction

function tf = is_formula (body, variables)
  constants = {"pi", "e", "Inf", "NaN", "true", "false", "cp.pi", "cp.e", "cp.inf", "cp.nan"};
  agreeing = {"abs", "conj", "cos", "cosh", "exp", "expm1", "imag", "isfinite", "isinf", ...
              "isnan", "real", "sin", "sinh", "tan", "tanh"};
  name = '[A-Za-z_]\w*(\.\w+)*';
  body = regexprep (body, '(?<![\w.])(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[ij]?', "0");
  names = regexp (body, [name, '( ?\()?'], "match");
  is_call = cellfun (@(word) word(end) == "(", names);
  called = regexprep (names(is_call), '[ (]', "");
  rest = regexprep (body, [name, '|\.[*/^]|[<>!=]='], "0");
  tf = (all (ismember (names(! is_call), [variables, constants]))
        && ! any (ismember ([called, {"cp", "varargin"}], variables))
        && all (ismember (called, agreeing) | cellfun (@is_elementwise, called))
        && all (ismember (rest, "0 +-<>&|!(),*/^"))
        && isempty (regexp (rest, '&&|\|\||\*\*|\) ?\(', "once")));
endfunction

function tf = is_elementwise (name)
  others = {"where", "clip", "real", "imag", "angle", "sinc", "i0", "fix"};
  tf = (strncmp (name, "cp.", 3)
        && (__cpgpu_package__.ufunc_arity (name(4:end)) > 0 || any (strcmp (name(4:end), others))));
endfunction

function g__ = with_captured (text__, captured__)
  for name__ = fieldnames (captured__)'
    eval ([name__{1}, " = captured__.(name__{1});"]);
  endfor
  g__ = eval (text__);
endfunction

## C = bsxfun (F, A, B)
##
## Apply F to A and B with broadcasting.  Octave's elementwise functions, and
## anonymous functions that only combine them, are applied once to the whole
## arrays.  Any other F is called for each column, as on the host.
##
## Example:
##   bsxfun (@minus, gpuarray (magic (3)), [1 2 3])

function c = bsxfun (varargin)
  ## Loops call the plain forms often, so those skip the checks unless they fail.
  persistent broadcasts = cell2struct (broadcasting_functions (), broadcasting_functions (), 2);
  if (nargin == 3 && is_function_handle (varargin{1})
      && isfield (broadcasts, func2str (varargin{1})))
    try
      c = varargin{1} (varargin{2:3});
      return;
    end_try_catch
  endif

  if (nargin != 3 || ! is_function (varargin{1}) || ! conform (varargin{2:3}))
    c = __cpgpu_fallback__ ("bsxfun", varargin{:});
    return;
  endif

  [f, a, b] = varargin{:};
  if (ischar (f))
    f = str2func (f);
  endif
  if (size_equal (a, b) || isscalar (a) || isscalar (b)
      || isfield (broadcasts, func2str (f)))
    c = f (a, b);
    return;
  endif

  dims = 1:max (ndims (a), ndims (b));
  shape = merge (size (a, dims) == 1, size (b, dims), size (a, dims));
  if (any (shape == 0) || is_elementwise (f))
    c = f (spread (a, shape), spread (b, shape));
  else
    a = spread (a, [rows(a), shape(2:end)]);
    b = spread (b, [rows(b), shape(2:end)]);
    parts = arrayfun (@(k) f (a(:,k), b(:,k))(:), 1:prod (shape(2:end)), "UniformOutput", false);
    c = reshape (horzcat (parts{:}), shape);
  endif
endfunction

function yes = is_function (f)
  yes = is_function_handle (f) || (ischar (f) && any (exist (f) == [2, 3, 5, 103]));
endfunction

function yes = conform (a, b)
  dims = 1:max (ndims (a), ndims (b));
  yes = (is_array (a) && is_array (b)
         && all (size (a, dims) == size (b, dims) | size (a, dims) == 1 | size (b, dims) == 1));
endfunction

function yes = is_array (x)
  yes = (isnumeric (x) || islogical (x) || ischar (x)) && ! issparse (x);
endfunction

function x = spread (x, shape)
  if (! ischar (x))
    x = gpuarray (x);
  endif
  x = repmat (x, merge (size (x, 1:numel (shape)) == 1, shape, 1));
endfunction

function names = broadcasting_functions ()
  names = {"plus", "minus", "times", "rdivide", "ldivide", "power", "max", "min", "rem", "mod", ...
           "atan2", "hypot", "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "xor"};
endfunction

## True only if the text of F shows that each element of its result depends on
## that element of its arguments alone.
function yes = is_elementwise (f)
  parts = regexp (func2str (f), '^@\((\w+), (\w+)\) ?(.*)$', "tokens", "once");
  yes = ! isempty (parts);
  if (! yes)
    return;
  endif
  captured = functions (f).workspace{1};
  values = [parts(1:2)(:); fieldnames(captured)];
  mappers = {"abs", "sqrt", "exp", "log", "sin", "cos", "tan", "tanh", "floor", "ceil", "round", ...
             "fix", "sign", "real", "imag", "conj", "isnan", "double", "single"};
  called = strjoin (setdiff ([mappers, setdiff(broadcasting_functions (), {"max", "min"})],
                             values), "|");
  number = '(?<![\w.])\d+(\.\d*)?(e[-+]?\d+)?';
  rest = regexprep (parts{3}, {['\<(' called ') \('], ['(?<=^|\(|[-+] )' number ' \* '], ...
                               [' [*/] ' number], number, ...
                               ['\<(' strjoin(values, "|") ')\>(?! ?[({])'], ...
                               ' (\.[*/^]|[-+<>&|]|[<>=!]=) '}, "");
  yes = (all (structfun (@(v) isnumeric (v) && isscalar (v), captured))
         && all (any (rest(:) == "()-!, ", 2)));
endfunction

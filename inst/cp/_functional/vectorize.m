## G = cp.vectorize (F, "otypes", DTYPES, "excluded", PLACES)
##
## A function that applies F to each element of its arguments, which broadcast, in
## one kernel: it calls arrayfun with arrays of cp.  DTYPES is a dtype, or a cell
## with one for each output.  The arguments at PLACES, from 0, are passed whole.
##
## Example:
##   f = cp.vectorize (@(a, b) merge (a > b, a - b, a + b)); f ([1 2 3 4], 2)

function g = vectorize (f, varargin)
  [dtypes, ~, whole, ~, signature] = read_keywords ("vectorize", varargin, "otypes", "",
    "doc", "", "excluded", [], "cache", false, "signature", "");
  f = as_function ("vectorize", "F", f);
  if (! isempty (signature))
    error ('cp.vectorize: F must take scalars, so there is no "signature"');
  elseif (isempty (dtypes))
    dtypes = {};
  endif
  dtypes = cellfun (@(name) cp.dtype (name), cellstr (dtypes), "UniformOutput", false);
  whole = whole_numbers ("vectorize", '"excluded"', whole, 0) + 1;
  g = @(varargin) mapped (f, dtypes, whole, varargin);
endfunction

function varargout = mapped (f, dtypes, whole, given)
  varies = ! ismember (1:numel (given), whole);
  if (! all (varies))
    f = with_fixed (f, given, varies);
  endif
  arrays = cellfun (@(x) cp.asarray (x), given(varies), "UniformOutput", false);
  [varargout{1:max (nargout, 1)}] = arrayfun (f, arrays{:});
  for k = 1:min (numel (dtypes), numel (varargout))
    varargout{k} = cp.astype (varargout{k}, dtypes{k});
  endfor
endfunction

## A kernel has no varargin, so the parameters are written out. The text holds only numbers.
function g = with_fixed (f, fixed, varies)
  words = arrayfun (@(k) sprintf (merge (varies(k), "x%d", "fixed{%d}"), k), 1:numel (varies),
                    "UniformOutput", false);
  g = eval (sprintf ("@(%s) f (%s)", strjoin (words(varies), ", "), strjoin (words, ", ")));
endfunction

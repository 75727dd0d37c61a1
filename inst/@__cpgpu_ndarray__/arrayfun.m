## [Y1, ...] = arrayfun (F, A1, A2, ...)
##
## F of each element of arrays under NumPy's rules.  They broadcast by those rules,
## and so the results are such arrays.  F is Octave's code on Octave's scalars, and
## compiles as it does for gpuarrays.  It may also call cp's ufuncs and index
## captured arrays of cp, and what it computes from those follows NumPy's rules.
##
## A formula that calls cp's elementwise functions, or has captured 0-d arrays of
## cp, follows NumPy's rules instead.  It is applied to the whole arrays, and
## fuses.

function varargout = arrayfun (f, varargin)
  count = numel (varargin);
  while (count > 2 && ischar (varargin{count - 1}))
    count -= 2;
  endwhile
  [inputs, options] = deal (varargin(1:count), varargin(count + 1:end));
  is_array = cellfun (@(x) isgpuarray (x) || ((isnumeric (x) || islogical (x)) && ! isscalar (x)),
                      inputs);
  if (! all (is_array | cellfun ("numel", inputs) == 1))
    error ("arrayfun: beside an array of cp, each argument must be numeric, or a scalar");
  endif
  arrays = cellfun (@(x) cp.asarray (x), inputs(is_array), "UniformOutput", false);
  shape = cp.broadcast_shapes (cellfun (@(a) a.shape, arrays, "UniformOutput", false){:});
  formula = __cpgpu_package__.numpy_formula (f);
  is_uniform = isempty (options) || isequal (options, {"UniformOutput", true});
  if (! isempty (formula) && is_uniform && all (is_array | cellfun ("isnumeric", inputs)))
    inputs(is_array) = arrays;
    [varargout{1:max (nargout, 1)}] = formula (inputs{:});
    varargout = cellfun (@(y) cp.broadcast_to (y, shape), varargout, "UniformOutput", false);
    return;
  endif

  ## Octave aligns the first axes, and has a row for a vector.
  rank = max (numel (shape), 2);
  inputs(is_array) = cellfun (@(a) __cpgpu_plain__ (cp.asarray (a, "ndmin", rank)), arrays,
                              "UniformOutput", false);
  [varargout{1:nargout}] = arrayfun (f, inputs{:}, options{:});
  for k = find (cellfun (@isgpuarray, varargout))
    varargout{k} = __cpgpu_numpy__ (varargout{k}, shape);
  endfor
endfunction

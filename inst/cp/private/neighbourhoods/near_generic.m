## Y = near_generic (NAME, X, GIVEN, KEYWORD, IS_MAGNITUDE)
##
## generic_laplace and generic_gradient_magnitude.  KEYWORD names the user's function.

function y = near_generic (name, x, given, keyword, is_magnitude)
  [f, output, mode, cval, extra, keywords, axes] = ...
    read_keywords (name, given, keyword, [], "output", "", "mode", "reflect", "cval", 0,
                   "extra_arguments", {}, "extra_keywords", [], "axes", []);
  [x, output] = near_input (name, x, output, true);
  axes = near_axes (name, axes, x.ndim);
  if (! is_function_handle (f))
    error ('%s: "%s" must be a function handle', name, keyword);
  elseif (! (iscell (extra) || isempty (extra)))
    error ('%s: "extra_arguments" must be a cell', name);
  elseif (isstruct (keywords) && isscalar (keywords))
    keywords = [fieldnames(keywords), struct2cell(keywords)]';
  elseif (! is_none (keywords))
    error ('%s: "extra_keywords" must be a struct', name);
  endif
  extra = [{}, extra(:)', keywords(:)'];
  if (! iscell (mode))
    mode = repmat ({mode}, size (axes));
  elseif (numel (mode) != numel (axes))
    error ('%s: "mode" must be one mode, or one for each axis', name);
  endif
  derivative = @(k) checked (name, f (x, axes(k), output, mode{k}, cval, extra{:}), x, output);
  y = near_derivatives (x, numel (axes), derivative, output, is_magnitude);
endfunction

function y = checked (name, y, x, output)
  y = cp.astype (y, output);
  if (! isequal (y.shape, x.shape))
    error ("%s: the derivative must have the shape of the input", name);
  endif
endfunction

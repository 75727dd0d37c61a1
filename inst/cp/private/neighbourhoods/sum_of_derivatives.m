## Y = sum_of_derivatives (NAME, GIVEN, KEYWORD, IS_MAGNITUDE)
##
## generic_laplace and generic_gradient_magnitude.  KEYWORD names the user's
## function.  All arithmetic is in the output's dtype, so integers wrap.

function y = sum_of_derivatives (name, given, keyword, is_magnitude)
  [x, f, output, mode, cval, extra, keywords, axes] = ...
    read_keywords (name, given, "input", [], keyword, [], "output", "", "mode", "reflect",
                   "cval", 0, "extra_arguments", {}, "extra_keywords", [], "axes", []);
  y = x = cp.asarray (x);
  if (isempty (output))
    output = x.dtype;
  endif
  output = __cpgpu_dtype__ (name, output);
  if (is_none (axes))
    axes = 0:x.ndim-1;
  endif
  axes = __cpgpu_axes__ (name, axes, x.ndim);
  if (! iscell (mode))
    mode = repmat ({mode}, size (axes));
  endif
  if (! is_function_handle (f))
    error ('%s: "%s" must be a function handle', name, keyword);
  elseif (numel (mode) != numel (axes))
    error ('%s: "mode" must be one mode, or one for each axis', name);
  elseif (! (iscell (extra) || isempty (extra)))
    error ('%s: "extra_arguments" must be a cell', name);
  elseif (isstruct (keywords) && isscalar (keywords))
    keywords = [fieldnames(keywords), struct2cell(keywords)]';
  elseif (! is_none (keywords))
    error ('%s: "extra_keywords" must be a struct', name);
  endif
  extra = [{}, extra(:)', keywords(:)'];

  for k = 1:numel (axes)
    term = cp.astype (f (x, axes(k), output, mode{k}, cval, extra{:}), output);
    if (! isequal (term.shape, x.shape))
      error ("%s: the derivative must have the shape of the input", name);
    elseif (is_magnitude)
      term = term .* term;
    endif
    if (k == 1)
      y = term;
    else
      y = y + term;
    endif
  endfor
  if (is_magnitude && ! isempty (axes))
    y = cp.sqrt (y);
  endif
  y = cp.astype (y, output);
endfunction

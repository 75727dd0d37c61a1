## TEXT = cp.array2string (A, "max_line_width", 75, "precision", 8, "suppress_small", false,
##                         "separator", " ", "prefix", "", "threshold", 1000, "edgeitems", 3,
##                         "sign", "-", "floatmode", "maxprec", "suffix", "")
##
## An array as NumPy prints it.  With more elements than "threshold", only
## "edgeitems" at the ends of each axis are read and shown.  Lines leave room for
## "prefix" and "suffix", which are not added.  "floatmode" may be "fixed",
## "unique" or "maxprec_equal".
##
## Example:
##   disp (cp.array2string ([0.5 1; 2 30]))

function text = array2string (a, varargin)
  defaults = {"max_line_width", 75, "precision", 8, "suppress_small", false, "separator", " ", ...
              "prefix", "", "threshold", 1000, "edgeitems", 3, "sign", "-", ...
              "floatmode", "maxprec", "suffix", ""};
  [given{1:10}] = read_keywords ("array2string", varargin, defaults{:});
  is_absent = cellfun (@is_none, given);
  given(is_absent) = defaults(2 * find (is_absent));
  [width, precision, suppresses, separator, prefix, threshold, edge, sign, mode, suffix] = given{:};
  one_of ("array2string", "sign", sign, {"-", "+", " "});
  one_of ("array2string", "floatmode", mode, {"maxprec", "fixed", "unique", "maxprec_equal"});
  precision = one_number ("array2string", '"precision"', precision, 0);
  edge = one_number ("array2string", '"edgeitems"', edge, 1);
  a = cp.asarray (a);
  if (a.size == 0)
    text = "[]";
    return;
  endif
  is_cut = a.size > threshold & a.shape > 2 * edge;
  for axis = find (is_cut) - 1
    a = index_along (a, axis, [0:edge - 1, -edge:-1]);
  endfor
  words = element_words (gather (cp.ravel (a)), a.dtype, precision, suppresses, sign, mode);
  if (a.ndim == 0)
    text = strrep (words{1}, " True", "True");
  else
    text = nested (words, a.shape, is_cut, separator, blanks (1 + numel (prefix)),
                   width - numel (suffix));
  endif
endfunction

function text = nested (words, shape, is_cut, separator, indent, width)
  if (! isscalar (shape))
    inner = @(part) nested (part', shape(2:end), is_cut(2:end), separator, [indent, " "],
                            width - 1);
    words = cellfun (inner, num2cell (reshape (words, [], shape(1)), 1), "UniformOutput", false);
  endif
  if (is_cut(1))
    words = [words(1:end/2), {"..."}, words(end/2 + 1:end)];
  endif
  mark = deblank (separator);
  text = words{1};
  used = numel (indent) + numel (text);
  for word = words(2:end)
    if (! isscalar (shape))
      text = [text, mark, repmat("\n", 1, numel (shape) - 1), indent, word{1}];
    elseif (used + numel (separator) + numel (word{1}) > width - max (numel (mark), 1))
      text = [deblank([text, separator]), "\n", indent, word{1}];
      used = numel (indent) + numel (word{1});
    else
      text = [text, separator, word{1}];
      used += numel (separator) + numel (word{1});
    endif
  endfor
  text = ["[", text, "]"];
endfunction

## TEXT = cp.array_str (A, "max_line_width", 75, "precision", 8, "suppress_small", false)
##
## An array as Python's str shows it.
##
## Example:
##   disp (cp.array_str ([0.5 1; 2 30]))

function text = array_str (a, varargin)
  [options{1:3}] = read_keywords ("array_str", varargin, "max_line_width", [], "precision", [],
                                  "suppress_small", []);
  a = cp.asarray (a);
  if (a.ndim == 0)
    text = scalar_text (gather (a), a.dtype);
  else
    text = cp.array2string (a, options{:});
  endif
endfunction

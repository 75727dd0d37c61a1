## A = cp.fromstring (TEXT, "dtype", "float64", "count", -1, "sep", SEPARATOR)
##
## A vector of the numbers in TEXT, or of the first "count".  Spaces round a
## SEPARATOR are skipped, and " " stands for any white space.
##
## Example:
##   cp.fromstring ("1, 2, 3", "sep", ",")

function a = fromstring (text, varargin)
  [dtype, count, separator] = read_keywords ("fromstring", varargin, "dtype", "float64",
                                             "count", -1, "sep", "");
  count = one_number ("fromstring", '"count"', count);
  if (! ischar (text) || rows (text) > 1)
    error ("cp.fromstring: TEXT must be a string");
  elseif (! ischar (separator) || isempty (separator))
    error ('cp.fromstring: needs "sep"; cp.frombuffer reads binary data');
  endif
  text = strrep (strrep (__u8_validate__ (text), "\n", " "), "\r", " ");
  if (all (isspace (separator)))
    fields = ostrsplit (text, " \t\f\v", true);
  else
    fields = ostrsplit (strrep (text, strtrim (separator), "\n"), "\n");
    fields = fields(1:end - (! isempty (fields) && all (isspace (fields{end}))));
  endif
  if (count > numel (fields))
    error ("cp.fromstring: there are only %d numbers, not %d", numel (fields), count);
  endif
  fields = fields(1:merge (count < 0, numel (fields), count));
  [values, is_bad] = numbers_in (fields, dtype);
  if (any (is_bad))
    error ('cp.fromstring: item %d, "%s", is no %s', find (is_bad, 1), fields{find (is_bad, 1)},
           dtype);
  endif
  a = __cpgpu_numpy__ (values, numel (fields), dtype);
endfunction

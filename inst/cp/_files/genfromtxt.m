## A = cp.genfromtxt (FILE, "dtype", "float64", "comments", "#", "delimiter", DELIMITER,
##                    "skip_header", 0, "skip_footer", 0, "converters", CONVERTERS,
##                    "missing_values", WORDS, "filling_values", FILL, "usecols", COLUMNS, ...)
##
## As cp.loadtxt, but a field that is empty, or no number, becomes FILL: one value,
## or one for each column.  It is NaN unless given, or -1 for integers.  With
## "loose" false, only empty fields and WORDS do so, and others are errors.
##
## DELIMITER may also be the width, or the widths, of the fields.  With
## "invalid_raise" false, a line with the wrong number of columns is skipped.  It
## also takes "unpack", "max_rows", "encoding" and "ndmin".  There are no records,
## so no "names" or "usemask".
##
## Example:
##   cp.genfromtxt ({"1,,3", "4,5,"}, "delimiter", ",")

function varargout = genfromtxt (file, varargin)
  [dtype, comments, delimiter, skipped, footer, converters, words, fill, columns, names, ~, ...
   unpacks, masks, is_loose, raises, most, encoding, ndmin] = read_keywords ("genfromtxt", varargin,
    "dtype", "float64", "comments", "#", "delimiter", "", "skip_header", 0, "skip_footer", 0,
    "converters", [], "missing_values", "", "filling_values", [], "usecols", [], "names", [],
    "autostrip", false, "unpack", false, "usemask", false, "loose", true, "invalid_raise", true,
    "max_rows", [], "encoding", "", "ndmin", 0);
  if (! isempty (names) || any (masks))
    error ('cp.genfromtxt: there are no records or masked arrays; "skip_header" skips names');
  endif
  [fields, counts, lines] = table_fields ("genfromtxt", text_of_file ("genfromtxt", file, encoding),
    one_number ("genfromtxt", '"skip_header"', skipped, 0), comments, delimiter, "");
  kept = (numel (counts):-1:1) > one_number ("genfromtxt", '"skip_footer"', footer, 0);
  if (! raises && ! isempty (counts))
    is_whole = merge (is_none (columns), counts == counts(1), counts > max ([0, columns(:)']));
    if (! all (is_whole(kept)))
      warning ("cpgpu:genfromtxt", "cp.genfromtxt: skipped %d ragged lines, from line %d",
               nnz (kept & ! is_whole), lines(find (! is_whole, 1)));
    endif
    kept &= is_whole;
  endif
  if (! is_none (most))
    kept &= cumsum (kept) <= one_number ("genfromtxt", '"max_rows"', most, 1);
  endif
  if (! all (kept))
    fields = fields(repelem (kept, counts));
  endif
  lines = lines(kept);
  [table, columns] = table_columns ("genfromtxt", fields, counts(kept), lines, columns);
  if (dtype(1) == "b")
    table = regexprep (table, {'^\s*true\s*$', '^\s*false\s*$'}, {"1", "0"}, "ignorecase");
  endif
  [values, is_bad] = converted_columns ("genfromtxt", table, columns, dtype, converters);
  if (! is_loose)
    require_missing (table, is_bad, words, lines, dtype);
  endif
  if (is_none (fill))
    fill = [0, -1, -1, NaN, NaN](dtype(1) == "buifc");
  endif
  fill = gather (fill)(:).';
  if (! any (numel (fill) == [1, numel(columns)]))
    error ('cp.genfromtxt: "filling_values" must be one number, or one for each column');
  endif
  fill = repmat (fill, rows (table), numel (columns) / numel (fill));
  values(is_bad) = fill(is_bad);
  varargout = table_array ("genfromtxt", values, dtype, ndmin, unpacks, nargout);
endfunction

function require_missing (table, is_bad, words, lines, dtype)
  if (! iscell (words))
    words = ostrsplit (char (words), ",");
  endif
  is_bad(is_bad) = ! ismember (strtrim (table(is_bad)), [{""}, words(:)']);
  [column, row] = find (is_bad', 1);
  if (row)
    error ('cp.genfromtxt: line %d: "%s" is no %s, and not among "missing_values"', lines(row),
           table{row,column}, dtype);
  endif
endfunction

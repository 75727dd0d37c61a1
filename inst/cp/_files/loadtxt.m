## A = cp.loadtxt (FILE, "dtype", "float64", "comments", "#", "delimiter", DELIMITER,
##                 "converters", CONVERTERS, "skiprows", 0, "usecols", COLUMNS, "unpack", false,
##                 "ndmin", 0, "encoding", ENCODING, "max_rows", N, "quotechar", QUOTE)
##
## Read a table of numbers from a text file, which may be gzipped, or from a cell
## of lines.  Fields are split at white space unless DELIMITER is given, and each
## must be a number: cp.genfromtxt fills gaps.  Axes of length 1 are dropped, down
## to "ndmin".
##
## COLUMNS count from 0.  CONVERTERS is a function from a string to a number, or
## {COLUMN, FUNCTION, ...}.  "unpack" transposes, and gives an output for each
## column if there are several.
##
## Example:
##   cp.loadtxt ({"# x, y", "1, 2", "3, 4"}, "delimiter", ",")

function varargout = loadtxt (file, varargin)
  [dtype, comments, delimiter, converters, skipped, columns, unpacks, ndmin, encoding, most, ...
   quote] = read_keywords ("loadtxt", varargin, "dtype", "float64", "comments", "#",
    "delimiter", "", "converters", [], "skiprows", 0, "usecols", [], "unpack", false, "ndmin", 0,
    "encoding", "", "max_rows", [], "quotechar", "");
  [fields, counts, lines] = table_fields ("loadtxt", text_of_file ("loadtxt", file, encoding),
    one_number ("loadtxt", '"skiprows"', skipped, 0), comments, char (delimiter), char (quote));
  if (! is_none (most))
    counts = counts(1:min (end, one_number ("loadtxt", '"max_rows"', most, 0)));
  endif
  [table, columns] = table_columns ("loadtxt", fields, counts, lines, columns);
  [values, is_bad] = converted_columns ("loadtxt", table, columns, dtype, converters);
  [column, row] = find (is_bad', 1);
  if (row)
    field = table{row,column};
    error ('cp.loadtxt: line %d, column %d: "%s" is no %s; check "delimiter" and "skiprows"',
           lines(row), columns(column), field(1:min (end, 60)), dtype);
  endif
  varargout = table_array ("loadtxt", values, dtype, ndmin, unpacks, nargout);
endfunction

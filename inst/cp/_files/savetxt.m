## cp.savetxt (FILE, A, "fmt", "%.18e", "delimiter", "
##             ", "newline", "\n", "header", "", "footer", "", "comments", "#
##             ", "encoding", ENCODING)
##
## Write a matrix as text, or a vector as a column.  "fmt" is one of Python's %
## formats, a cell of one for each column, or the format of a whole line.
## "comments" begins each line of the header and footer.  A name that ends in ".gz"
## is gzipped.  An existing file is replaced only once the new one is complete.
##
## Example:
##   file = tempname (); cp.savetxt (file, magic (3), "fmt", "%d"); type (file), delete (file)

function savetxt (file, a, varargin)
  [format, delimiter, ending, header, footer, comments, encoding] = read_keywords ("savetxt",
    varargin, "fmt", "%.18e", "delimiter", " ", "newline", "\n", "header", "", "footer", "",
    "comments", "# ", "encoding", "");
  if (! (ischar (file) && isrow (file)))
    error ("cp.savetxt: FILE must be the name of a file");
  elseif (! iscellstr ({delimiter, ending, header, footer, comments}))
    error ('cp.savetxt: "delimiter", "newline", "header", "footer" and "comments" are strings');
  endif
  a = with_rank ("savetxt", a, 1, 2);
  if (a.ndim == 1)
    a = a(":, None");
  endif
  dtype = a.real.dtype;
  format = line_format (format, delimiter, a.shape(2), iscomplex (a));
  if (iscomplex (a))
    values = gather (cp.reshape (cp.stack ({a.real, a.imag}, -1), a.shape .* [1 2]));
    body = strrep (formatted (format, ending, values, dtype), "+-", "-");
  else
    body = formatted (format, ending, gather (a), dtype);
  endif
  remark = @(text) merge (isempty (text), "",
                          [comments, strrep(text, "\n", ["\n", comments]), ending]);
  text = [remark(header), body, remark(footer)];
  bytes = uint8 (text);
  if (! isempty (encoding))
    bytes = unicode2native (text, encoding);
  endif
  replace_file ("savetxt", file, @(path) write_parts (path, {bytes}, endsWith (file, ".gz")));
endfunction

function format = line_format (format, delimiter, count, is_complex)
  if (ischar (format) && nnz (strrep (format, "%%", "") == "%") == 1)
    format = repmat ({merge(is_complex, [" (", format, "+", format, "j)"], format)}, 1, count);
  endif
  if (iscellstr (format) && numel (format) == count)
    format = strjoin (format(:)', strrep (strrep (delimiter, "%", "%%"), '\', '\\'));
  elseif (! ischar (format))
    error ('cp.savetxt: "fmt" must be a string, or a cell of one for each of %d columns', count);
  endif
endfunction

function text = formatted (format, ending, values, dtype)
  code = '%[-+ #0]*\d{0,3}(\.\d{0,3})?[diueEfFgGxXos]';
  [codes, between] = regexp (strrep (format, "%%", "\1"), code, "match", "split");
  if (numel (codes) != columns (values) || any ([between{:}] == "%"))
    error ('cp.savetxt: "fmt" must have a format such as "%%g" for each of %d numbers',
           columns (values));
  endif
  between = strrep (between, "\1", "%");
  between{end} = [between{end}, ending];
  pieces = cell (2 * numel (codes) + 1, rows (values));
  pieces(1:2:end,:) = repmat (between', 1, rows (values));
  for k = 1:numel (codes) * (rows (values) > 0)
    pieces(2 * k,:) = ostrsplit (column_text (codes{k}, values(:,k), dtype), "\n")(1:end-1);
  endfor
  text = ["", pieces{:}];
endfunction

## Where Octave's formats differ from Python's.
function text = column_text (code, x, dtype)
  kind = code(end);
  if (kind == "s")
    words = arrayfun (@(value) scalar_text (value, dtype), x, "UniformOutput", false);
    text = sprintf ([code, "\n"], words{:});
  elseif (any (kind == "eEfFgG"))
    text = sprintf ([strrep(code, "F", "f"), "\n"], double (x));
    text = strrep (strrep (text, "NaN", "nan"), "Inf", "inf");
    text = merge (isupper (kind), upper (text), text);
  elseif (! all (isfinite (x)) || (any (kind == "xXo") && (isfloat (x) || any (x < 0))))
    error ('cp.savetxt: the format "%s" cannot show these numbers', code);
  elseif (isfloat (x))
    text = sprintf ([regexprep(code, '(\.\d*)?.$', ""), ".0f\n"], fix (x) + 0);
  else
    kind = merge (any (kind == "xXo"), kind, merge (isa (x, "uint64"), "u", "d"));
    text = sprintf ([code(1:end-1), kind, "\n"], x);
  endif
endfunction

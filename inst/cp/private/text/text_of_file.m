## TEXT = text_of_file (CALLER, FILE, ENCODING)
##
## The text of a file, which may be gzipped, or of a cell of lines.  It is valid
## UTF-8, with no byte order mark, and each line ends with "\n".

function text = text_of_file (caller, file, encoding)
  if (iscellstr (file))
    text = sprintf ("%s\n", regexprep (file, '\r?\n$', ""){:});
  else
    is_gzipped = ischar (file) && isrow (file) && endsWith (file, ".gz");
    [stream, closer] = opened_file (caller, file, merge (is_gzipped, "rbz", "r"));
    text = fread (stream, [1, Inf], "*char");
    if (! (isempty (encoding) || strcmp (encoding, "bytes") || isempty (text)))
      text = native2unicode (uint8 (text),
                             regexprep (encoding, {'-sig$', '^latin-'}, {"", "latin"}));
    endif
  endif
  if (any (text == 0))
    error ('cp.%s: this is not UTF-8 text; give its "encoding", such as "UTF-16"', caller);
  endif
  text = text(1 + 3 * strncmp (text, "\357\273\277", 3):end);
  text = strrep (strrep (__u8_validate__ (text), "\r\n", "\n"), "\r", "\n");
  if (! isempty (text) && text(end) != "\n")
    text(end+1) = "\n";
  endif
endfunction

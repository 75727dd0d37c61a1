## [FIELDS, COUNTS, LINES] = table_fields (CALLER, TEXT, SKIPPED, COMMENTS, DELIMITER, QUOTE)
##
## Split TEXT, after SKIPPED lines, into a row of strings.  COUNTS says how many
## each line has that is not blank, and LINES gives its number.
##
## COMMENTS is a string, or a cell of them.  DELIMITER is a string, "" for white
## space, or the width or widths of the fields.  Between two of QUOTE, neither
## counts.

function [fields, counts, lines] = table_fields (caller, text, skipped, comments, delimiter, quote)
  if (isempty (comments))
    comments = {};
  endif
  if (! (ischar (comments) || iscellstr (comments)) || ! (ischar (quote) && numel (quote) <= 1))
    error ("cp.%s: comments begin with strings, and a quote is one character", caller);
  elseif (ischar (delimiter) && (any (delimiter == "\n") || any (strcmp (delimiter, comments))))
    error ("cp.%s: the delimiter must not end a line, or begin a comment", caller);
  endif
  ends = [0, find(text == "\n")];
  text = text(ends(min (skipped + 1, end)) + 1:end);
  line = cumsum ([1, text(1:end-1) == "\n"])(1:numel (text));
  ## Whether a mark has come an odd number of times, or at all, so far in each line.
  so_far = @(marks) cumsum (marks) - [0, cumsum(marks)(text == "\n")](line);
  is_quoted = false (size (text));
  if (! isempty (quote))
    is_quoted = mod (so_far (text == quote), 2) == 1;
  endif
  begins = false (size (text));
  for comment = cellstr (comments)(:)'
    begins(strfind (text, comment{1})) = true;
  endfor
  kept = text == "\n" | so_far (begins & ! is_quoted) == 0;
  is_filled = false (1, nnz (text == "\n"));
  is_filled(line(kept & ! isspace (text))) = true;
  lines = skipped + find (is_filled);
  kept &= is_filled(line);
  [text, is_quoted] = deal (text(kept), is_quoted(kept));

  ## CUTS are the characters that end a field, and DROPPED those that are in none.
  is_end = text == "\n";
  if (isempty (text))
    [fields, counts] = deal (cell (1, 0), zeros (1, 0));
    return;
  elseif (isempty (delimiter))
    dropped = (isspace (text) & ! is_quoted) | is_end;
    cuts = dropped & [false, ! dropped(1:end-1)];
  elseif (ischar (delimiter))
    cuts = dropped = is_end;
    places = strfind (text, delimiter, "overlaps", false);
    places = places(! is_quoted(places));
    cuts(places) = true;
    dropped(places(:) + (0:numel (delimiter) - 1)) = true;
  else
    [fields, counts] = by_widths (caller, text, delimiter);
    return;
  endif
  if (! isempty (quote))
    dropped |= text == quote;
  endif
  counts = diff ([0, cumsum(cuts)(is_end)]);
  text(cuts) = "\n";
  fields = ostrsplit (text(cuts | ! dropped), "\n")(1:end-1);
endfunction

function [fields, counts] = by_widths (caller, text, widths)
  widths = whole_numbers (caller, "the widths of fields", widths, 1);
  fields = ostrsplit (text(1:end-1), "\n");
  for k = 1:numel (fields)
    n = numel (fields{k});
    stops = merge (isscalar (widths), {widths(1) * (1:ceil (n / widths(1)))}, {cumsum(widths)}){1};
    fields{k} = cellslices (fields{k}, [1, stops(1:end-1) + 1], min (stops, n), 2);
  endfor
  counts = cellfun ("numel", fields);
  fields = [fields{:}];
endfunction

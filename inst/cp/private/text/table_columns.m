## [TABLE, COLUMNS] = table_columns (CALLER, FIELDS, COUNTS, LINES, COLUMNS)
##
## The results of table_fields as a cell with a row for each line, and these
## COLUMNS, counted from 0, or with [] all.  Every line must have them.

function [table, columns] = table_columns (caller, fields, counts, lines, columns)
  if (is_none (columns))
    columns = 0:[counts, 1](1) - 1;
    wrong = find (counts != numel (columns), 1);
    if (wrong)
      error ('cp.%s: line %d has %d columns, but line %d has %d; check "delimiter" or "usecols"',
             caller, lines(wrong), counts(wrong), lines(1), counts(1));
    endif
  endif
  columns = whole_numbers (caller, '"usecols"', columns);
  counts = counts(:);
  [~, wrong] = find ((columns >= counts | columns < -counts)', 1);
  if (wrong)
    error ('cp.%s: line %d has only %d columns, too few for "usecols"', caller, lines(wrong),
           counts(wrong));
  endif
  places = cumsum (counts) - counts .* (columns >= 0) + columns + 1;
  table = reshape (fields(places), size (places));
endfunction

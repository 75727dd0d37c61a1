## [VALUES, IS_BAD] = converted_columns (CALLER, TABLE, COLUMNS, DTYPE, CONVERTERS)
##
## As numbers_in, but CONVERTERS read their columns.  They are one function from a
## string to a number, or a cell of pairs of a column and a function.

function [values, is_bad] = converted_columns (caller, table, columns, dtype, converters)
  if (is_function_handle (converters))
    converters = [num2cell(columns); repmat({converters}, size (columns))];
  elseif (isempty (converters))
    converters = {};
  elseif (! iscell (converters) || mod (numel (converters), 2) != 0)
    error ('cp.%s: "converters" must be a function, or a cell of columns and functions', caller);
  elseif (! isvector (converters))
    converters = converters';
  endif
  readers = cell (size (columns));
  for k = 1:2:numel (converters)
    column = one_number (caller, "a converter's column", converters{k});
    if (! any (columns == column) && column < 0)
      column += numel (columns);
    endif
    readers(columns == column) = {as_function(caller, "a converter", converters{k + 1})};
  endfor
  is_converted = ! cellfun ("isempty", readers);
  plain = table;
  plain(:,is_converted) = {"0"};
  [values, is_bad] = numbers_in (plain, dtype);
  for k = find (is_converted)
    values(:,k) = cellfun (@(field) gather (readers{k} (field)), table(:,k));
  endfor
endfunction

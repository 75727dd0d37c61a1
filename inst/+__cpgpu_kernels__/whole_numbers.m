## VALUE, a vector or a cell of 1 to MOST whole numbers from LOWEST to HIGHEST, padded with ones.

function numbers = whole_numbers (who, what, value, most, lowest, highest = 2^31 - 1)
  if (iscell (value) && all (cellfun ("isnumeric", value) & cellfun ("numel", value) == 1))
    value = cellfun (@(x) double (gather (x)), value);
  endif
  valid = isnumeric (value) && ! isempty (value) && numel (value) <= most && isreal (value);
  if (valid)
    value = double (gather (value))(:)';
    valid = all (value == fix (value) & value >= lowest & value <= highest);
  endif
  if (! valid)
    error ("%s: %s must be %s from %d to %d", who, what,
           merge (most == 1, "a whole number", sprintf ("1 to %d whole numbers", most)), lowest,
           highest);
  endif
  numbers = [value, ones(1, most - numel (value))];
endfunction

## VALUES = near_each (NAME, KEYWORD, GIVEN, COUNT, ARE_WHOLE)
##
## A row of COUNT finite numbers, from one that stands for all or from so many.

function values = near_each (name, keyword, given, count, are_whole = true)
  values = gather (given);
  if (! ((isnumeric (values) || islogical (values)) && isreal (values) && all (isfinite (values))))
    error ('%s: "%s" must be finite real numbers', name, keyword);
  endif
  values = double (values(:).');
  if (are_whole && any (values != fix (values)))
    error ('%s: "%s" must be whole numbers', name, keyword);
  elseif (isscalar (values))
    values = values(ones (1, count));
  elseif (numel (values) != count)
    error ('%s: "%s" must be one number%s', name, keyword,
           merge (count > 1, ", or one for each axis", ""));
  endif
endfunction

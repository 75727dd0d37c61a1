## Whether X is a real host array of finite whole numbers, none below LOWEST.

function yes = are_whole_numbers (x, lowest = -Inf)
  yes = ((isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x)
         && all (x(:) == fix (x(:)) & x(:) >= lowest & abs (x(:)) < flintmax ()));
endfunction

## Whether the square matrix A is zero off its diagonal.

function yes = is_diagonal (a)
  yes = is_compact_diagonal (a) || sum (a(:) != 0) == sum (diag (a) != 0);
endfunction

## GIVEN = with_rtol_named (GIVEN)
##
## The optional arguments of pinv or matrix_rank.  The second by position is "hermitian" if it is
## logical, as in NumPy, and is otherwise "rtol".

function given = with_rtol_named (given)
  if (numel (given) > 1 && ! (ischar (given{1}) || ischar (given{2}) || islogical (given{2})))
    given = [given(1), {"rtol"}, given(2:end)];
  endif
endfunction

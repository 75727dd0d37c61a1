## TF = is_second_larger (CALLER, MODE, FIRST, SECOND)
##
## Whether a convolution of arrays with these shapes is "valid" only if they change places.

function tf = is_second_larger (caller, mode, first, second)
  tf = mode(1) == "v" && any (second > first);
  if (tf && any (first > second))
    error ('%s: for "valid", one array must be at least as large as the other along every axis',
           caller);
  endif
endfunction

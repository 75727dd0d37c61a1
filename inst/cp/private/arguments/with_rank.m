## A = with_rank (CALLER, A, FEWEST, MOST)
##
## cp.asarray (A), which for cp.CALLER must have from FEWEST to MOST axes.

function a = with_rank (caller, a, fewest, most = Inf)
  a = cp.asarray (a);
  if (a.ndim < fewest)
    error ("%s: the array must be at least %d-d, but is %d-d",
           full_name_of (caller), fewest, a.ndim);
  elseif (a.ndim > most)
    error ("%s: the array must be at most %d-d, but is %d-d", full_name_of (caller), most, a.ndim);
  endif
endfunction

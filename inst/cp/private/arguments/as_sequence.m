## ARRAYS = as_sequence (CALLER, X, PREPARE)
##
## A sequence of at least one array, as a row of cells.  X is a cell, or an array
## whose first axis is the sequence.  PREPARE is applied to each.

function arrays = as_sequence (caller, x, prepare = [])
  if (iscell (x))
    arrays = cellfun (@as_operand, x(:)', "UniformOutput", false);
  else
    arrays = cp.unstack (with_rank (caller, x, 1));
  endif
  if (isempty (arrays))
    error ("%s: needs at least one array", full_name_of (caller));
  elseif (! isempty (prepare))
    arrays = cellfun (prepare, arrays, "UniformOutput", false);
  endif
endfunction

## Gives a cell with the tape of the innermost dlfeval, or an empty one.  An argument
## takes its place.

function previous = current_tape (next)
  persistent current = {};
  previous = current;
  if (nargin > 0)
    current = next;
  endif
endfunction

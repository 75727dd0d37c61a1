## D = cp.linalg.det (A)
##
## The determinant of each square matrix in the last two axes.
##
## Example:
##   cp.linalg.det ([1 2; 3 4])

function d = det (a)
  [pages, stack, dtype] = as_pages ("linalg.det", a, true);
  if (__cpgpu_tape__ ("traced", pages) && ! isempty (pages))
    ## Its rule holds for a singular matrix too, unlike those of the steps below.
    d = as_stack (__cpgpu__ ("page_det", pages), stack, [], dtype);
    return;
  endif
  pivots = double (page_pivots (pages));
  ## A partial product can overflow or vanish though the whole does not.
  logarithms = log (abs (pivots));
  d = merge (sum (abs (logarithms), 1) < log (realmax ()) - 2, prod (pivots, 1),
             prod (sign (pivots), 1) .* exp (sum (logarithms, 1)));
  d = as_stack (d, stack, [], dtype);
endfunction

## X = pagemldivide (A, B)
##
## Solve a system for each page: X(:,:,k) = A(:,:,k) \ B(:,:,k).
##
## A and B are floating-point or logical arrays, on the host or the device.
## Their dimensions past the second broadcast.  The device solves the pages
## together.  Those that are singular or lack full rank get the results and
## warnings of the operator.
##
## Example:
##
##   a = gpuarray (rand (4, 4, 1000));
##   x = pagemldivide (a, ones (4, 1));   # 4x1x1000
##
## See also: mldivide, pagemrdivide, pageinv, pagemtimes.

function x = pagemldivide (a, b)
  if (nargin != 2)
    error ("Octave:invalid-fun-call", "pagemldivide: takes two arguments");
  endif
  x = divided_pages ("pagemldivide", a, b);
endfunction

## X = pagemrdivide (B, A)
##
## Solve a system for each page: X(:,:,k) = B(:,:,k) / A(:,:,k).
##
## A and B are floating-point or logical arrays, on the host or the device.
## Their dimensions past the second broadcast.  The device solves the pages
## together.  Those that are singular or lack full rank get the results and
## warnings of the operator.
##
## Example:
##
##   a = gpuarray (rand (4, 4, 1000));
##   x = pagemrdivide (ones (1, 4), a);   # 1x4x1000
##
## See also: mrdivide, pagemldivide, pageinv, pagemtimes.

function x = pagemrdivide (b, a)
  if (nargin != 2)
    error ("Octave:invalid-fun-call", "pagemrdivide: takes two arguments");
  endif
  check_pages ("pagemrdivide", b);
  check_pages ("pagemrdivide", a);
  if (columns (a) != columns (b) && (rows (a) != 1 || columns (a) != 1))
    error ("Octave:nonconformant-args", "pagemrdivide: pages of %dx%d cannot divide pages of %dx%d",
           size (a, 1:2), size (b, 1:2));
  endif
  x = pagetranspose (divided_pages ("pagemrdivide", pagetranspose (a), pagetranspose (b)));
endfunction

## B = cp.linalg.inv (A)
##
## The inverse of each square matrix in the last two axes.  It is an error if one
## is exactly singular.
##
## Example:
##   cp.linalg.inv ([1 2; 3 4])

function b = inv (a)
  [pages, stack, dtype] = __cpgpu_pages__ ("linalg.inv", a, true);
  b = __cpgpu_stack__ (__cpgpu_solve__ ("linalg.inv", pages), stack, size (pages, 1:2), dtype);
endfunction

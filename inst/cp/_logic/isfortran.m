## TF = cp.isfortran (A)
##
## Whether A is stored in Fortran's order and not in C's.  Storage is column-major,
## so that is whenever two axes are longer than 1.
##
## Example:
##   cp.isfortran ([1 2; 3 4])

function tf = isfortran (a)
  shape = cp.shape (a);
  tf = all (shape > 0) && nnz (shape > 1) > 1;
endfunction

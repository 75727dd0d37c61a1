## B = cp.extract (CONDITION, A)
##
## The elements of cp.ravel (A) where cp.ravel (CONDITION) is true.
##
## Example:
##   a = cp.asarray ([1 2; 3 4]); cp.extract (a > 1, a)

function b = extract (condition, a)
  b = cp.ravel (a)(cp.flatnonzero (condition));
endfunction

## TF = __cpgpu_random__.is_whole (X, LEAST, MOST)
##
## Whether X is a host array of whole numbers within these bounds.

function tf = is_whole (x, least, most)
  tf = isnumeric (x) && isreal (x) && all (x(:) == fix (x(:)) & x(:) >= least & x(:) <= most);
endfunction

## A = as_stack (PAGES, STACK, EACH, DTYPE)
##
## The array of shape [STACK, EACH] that has one page in each place of STACK.

function a = as_stack (pages, stack, each, dtype)
  if (! isempty (stack))
    pages = reshape (pages, prod (each), prod (stack)).';
  endif
  a = __cpgpu_numpy__ (pages, [stack, each], dtype);
endfunction

## [PAGES, STACK, DTYPE, REAL_DTYPE] = as_pages (CALLER, A, SQUARE)
##
## The matrices in the last two axes of A as the pages of a floating gpuarray,
## for cp.CALLER.  STACK is the shape of the other axes.  as_stack undoes
## this.

function [pages, stack, dtype, real_dtype] = as_pages (caller, a, square = false)
  a = cp.asarray (a);
  shape = a.shape;
  if (numel (shape) < 2)
    error ("%s: the array must have at least 2 axes, but has %d", full_name_of (caller),
           numel (shape));
  elseif (square && shape(end-1) != shape(end))
    error ("%s: the matrices must be square, but are %d by %d", full_name_of (caller),
           shape(end-1:end));
  elseif (strcmp (a.dtype, "float16"))
    error ("%s: float16 is not supported; convert to float32", full_name_of (caller));
  elseif (! isfloat (a))
    a = cp.astype (a, "float64");
  endif
  dtype = a.dtype;
  real_dtype = a.real.dtype;
  stack = shape(1:end-2);
  pages = __cpgpu_plain__ (a);
  if (! isempty (stack))
    pages = reshape (pages, prod (stack), shape(end-1) * shape(end)).';
    pages = reshape (pages, shape(end-1), shape(end), prod (stack));
  endif
endfunction

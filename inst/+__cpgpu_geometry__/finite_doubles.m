## X = __cpgpu_geometry__.finite_doubles (X)
##
## X on the host if it is a full array of finite real doubles, and otherwise [].

function x = finite_doubles (x)
  x = gather (x);
  if (! (isa (x, "double") && isreal (x) && ! issparse (x) && all (isfinite (x(:)))))
    x = [];
  endif
endfunction

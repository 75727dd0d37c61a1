## KERNEL = __cpgpu_geometry__.kernel_named (METHOD)
##
## Which of "nearest", "linear" and "cubic" the image package means by METHOD, or "".

function kernel = kernel_named (method)
  persistent names = {"nearest", "box", "linear", "bilinear", "triangle", "cubic", "bicubic"};
  persistent kernels = names([1, 1, 3, 3, 3, 6, 6]);
  kernel = "";
  if (ischar (method) && isrow (method))
    kernel = [kernel, kernels{strcmpi(method, names)}];
  endif
endfunction

## TF = __cpgpu_geometry__.is_image (X)
##
## Whether X is a full array of real numbers or logical values, which may be empty.

function tf = is_image (x)
  tf = (isnumeric (x) || islogical (x)) && ! issparse (x) && isreal (x);
endfunction

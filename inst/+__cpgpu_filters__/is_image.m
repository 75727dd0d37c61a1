## TF = __cpgpu_filters__.is_image (X)
##
## Whether X is a full real array with at least one element.

function tf = is_image (x)
  tf = (isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x) && ! isempty (x);
endfunction

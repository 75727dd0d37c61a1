## F = __cpgpu_launch__.function_from (TEXT, VARIABLES)
##
## The handle that TEXT makes where the fields of the struct VARIABLES are the only variables.  This
## file has no subfunction and no ordinary name, so that it hides none of the user's.

function __f__ = function_from (__text__, __variables__)
  __text__ = ["__f__ = " __text__ ";"];
  for __name__ = fieldnames (__variables__)'
    __text__ = [__name__{1} " = __variables__." __name__{1} "; " __text__];
  endfor
  eval (__text__);
endfunction

## DTYPE = cp.dtype (NAME)
##
## The proper name of a dtype, given any of its names, or a code such as "f4" or
## "<i8".
##
## Example:
##   cp.dtype ("f4")

function name = dtype (given)
  if (ischar (given) && isrow (given) && ! any (strcmp (given, {"single", "logical"})))
    type = npy_types (given);
    if (! isempty (type) && ! type.is_long)
      given = type.dtype;
    endif
  endif
  name = __cpgpu_dtype__ ("dtype", given);
endfunction

## A = ufunc_lanes (CALLER, NAME, A, DTYPE)
##
## A in the dtype in which the ufunc cp.NAME combines its elements: DTYPE, unless
## that is "".

function a = ufunc_lanes (caller, name, a, dtype)
  if (is_none (a))
    error ('cp.%s: needs "array"', caller);
  endif
  a = as_operand (a);
  result = @(dtype) feval (["cp.", name], cp.zeros (0, dtype), cp.zeros (0, dtype)).dtype;
  own = a.dtype;
  if (! isempty (dtype))
    own = dtype;
  elseif (any (strcmp (name, {"add", "multiply"})) && ! isfloat (a))
    own = dtype = merge (own(1) == "u", "uint64", "int64");
  else
    dtype = result (own);
  endif
  compares = dtype(1) == "b" && own(1) != "b" && ! strncmp (name, "logical", 7);
  if (compares || ! strcmp (result (dtype), dtype))
    error ("cp.%s: the results of %s cannot be combined again", caller, own);
  endif
  a = cp.astype (a, dtype);
endfunction

## F = as_function (CALLER, WHAT, F)
##
## A function handle, which may be given by name.

function f = as_function (caller, what, f)
  if (ischar (f) && isrow (f) && all (cellfun (@isvarname, ostrsplit (f, "."))))
    f = str2func (f);
  elseif (! is_function_handle (f))
    error ("%s: %s must be a function handle", full_name_of (caller), what);
  endif
endfunction

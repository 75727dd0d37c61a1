## TEXT = cp.typename (CODE)
##
## The name in words of the type that one of NumPy's letters stands for.
##
## Example:
##   cp.typename ("d")

function text = typename (code)
  names = {"bool", "signed char", "unsigned char", "short", "unsigned short", "integer", ...
           "unsigned integer", "long integer", "unsigned long integer", "long long integer", ...
           "unsigned long long integer", "single precision", "double precision", ...
           "long precision", "complex single precision", "complex double precision", ...
           "complex long double precision"};
  text = names{one_of("typename", "char", code, num2cell ("?bBhHiIlLqQfdgFDG"))};
endfunction

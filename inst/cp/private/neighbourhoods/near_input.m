## [X, OUTPUT] = near_input (NAME, X, OUTPUT, IS_LINEAR)
##
## The array that the filter NAME reads, and the dtype that it gives: OUTPUT, or
## if that is empty the array's own.  Only a linear filter takes complex numbers.

function [x, output] = near_input (name, x, output, is_linear)
  x = cp.asarray (x);
  dtype = x.dtype;
  if (isempty (output))
    output = dtype;
  elseif (ischar (output))
    output = __cpgpu_dtype__ (name, output);
  else
    error ('%s: "output" must be a dtype, since arrays are values', name);
  endif
  if (strcmp (dtype, "float16") || strcmp (output, "float16"))
    error ("%s: float16 is not supported", name);
  elseif (! is_linear && (dtype(1) == "c" || output(1) == "c"))
    error ("%s: complex numbers are not supported", name);
  endif
endfunction

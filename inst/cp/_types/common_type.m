## DTYPE = cp.common_type (A, B, ...)
##
## The floating dtype that holds all these arrays, in which integers count as
## float64.
##
## Example:
##   cp.common_type (single ([1 2]), [1i 2])

function dtype = common_type (varargin)
  dtype = "float16";
  for k = 1:nargin
    [own, kind] = dtype_of ("common_type", varargin{k});
    if (kind == 1)
      error ("cp.common_type: bools are not numbers");
    endif
    dtype = cp.result_type (dtype, merge (kind > 3, own, "float64"));
  endfor
endfunction

## DTYPE = iir_dtype (CALLER, DTYPE1, ...)
##
## The dtype in which SciPy runs a recursive filter on operands of these dtypes.

function dtype = iir_dtype (caller, varargin)
  dtype = cp.result_type (varargin{:});
  if (! strcmp (dtype, transformed_dtype (dtype)))
    error ("%s: cannot filter in %s; convert an argument to float32 or float64", caller, dtype);
  endif
endfunction

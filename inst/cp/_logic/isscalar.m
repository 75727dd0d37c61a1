## TF = cp.isscalar (X)
##
## Whether X is a host number or a string, as Python's scalars are.  No device
## array is one, even with no axes.
##
## Example:
##   cp.isscalar (3)

function tf = isscalar (x)
  tf = ischar (x) || (! isgpuarray (x) && (isnumeric (x) || islogical (x)) && numel (x) == 1);
endfunction

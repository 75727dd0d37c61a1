## B = ordfiltn (A, NTH, DOMAIN)
## B = ordfiltn (A, NTH, DOMAIN, HEIGHTS, PADDING)
##
## The NTH least of the elements of a gpuarray under the nonzeros of DOMAIN, as the
## image package gives it.  HEIGHTS are added first.  PADDING is as for padarray.
## Either may be left out.  An array with NaN is filtered on the host.
##
## Example:
##   ordfiltn (gpuarray (rand (4, 4, 4)), 14, true (3, 3, 3))

function b = ordfiltn (varargin)
  b = __cpgpu__ ("ordfiltn", varargin{:});
endfunction

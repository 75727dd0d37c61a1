## B = cp.copyto (DST, SRC, "casting", "same_kind", "where", MASK)
##
## DST with the elements of SRC, everywhere or where MASK is true.  Both broadcast.
## DST itself is not changed.
##
## Example:
##   cp.copyto (cp.zeros (3), 7, "where", [true false true])

function b = copyto (dst, src, varargin)
  [casting, mask] = read_keywords ("copyto", varargin, "casting", "same_kind", "where", true);
  dst = cp.asarray (dst);
  if (! isgpuarray (src) && isscalar (src))
    src = cp.asarray (src, cp.result_type (dst, src));
  endif
  src = cp.asarray (src);
  if (! cp.can_cast (src, dst.dtype, casting))
    error ('cp.copyto: cannot cast %s to %s under the rule "%s"', src.dtype, dst.dtype, casting);
  elseif (! islogical (mask))
    error ('cp.copyto: "where" must be of bools');
  endif
  b = dst;
  b("...") = src;
  if (nargin > 2)
    b = cp.where (cp.broadcast_to (mask, dst.shape), b, dst);
  endif
endfunction

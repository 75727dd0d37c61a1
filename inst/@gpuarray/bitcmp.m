## C = bitcmp (A)
## C = bitcmp (A, K)
##
## Complement the bits of a gpuarray, or keep and complement its lowest K bits.
##
## Example:
##   bitcmp (gpuarray (uint8 ([1 2 3])))

function c = bitcmp (a, varargin)
  k = cellfun (@gather, varargin, "UniformOutput", false);
  if (! isa (a, "gpuarray"))
    c = bitcmp (a, k{:});
    return;
  endif

  zero = zeros (1, underlyingType (a));
  mask = bitcmp (zero, k{:});
  if (mask != bitcmp (zero))
    a = bitand (a, mask);
  endif
  c = bitxor (a, mask);
endfunction

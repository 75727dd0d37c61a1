## N = cp.bitwise_count (X)
##
## How many bits are set in the absolute value of each integer, as uint8.
##
## Example:
##   cp.bitwise_count (int32 ([7 -8]))

function n = bitwise_count (x, varargin)
  [dtype, ~, ~] = read_keywords ("bitwise_count", varargin, "dtype", "uint8",
                                 "casting", "same_kind", "order", "K");
  x = as_operand (x);
  if (isfloat (x))
    error ("cp.bitwise_count: not defined for %s", x.dtype);
  elseif (! strcmp (dtype, "uint8"))
    error ("cp.bitwise_count: cannot give the dtype %s", dtype);
  endif
  working = merge (x.itemsize == 8, "uint64", "uint32");
  n = cp.astype (x, working);
  n = cp.where (x < 0, -n, n);
  ## Sums over pairs of bits, fours and bytes. The product adds the bytes into the highest.
  every = @(byte) intmax (working) / 255 * byte;
  n = n - (cp.right_shift (n, 1) & every (85));
  n = (n & every (51)) + (cp.right_shift (n, 2) & every (51));
  n = (n + cp.right_shift (n, 4)) & every (15);
  n = cp.astype (cp.right_shift (n .* every (1), 8 * n.itemsize - 8), "uint8");
endfunction

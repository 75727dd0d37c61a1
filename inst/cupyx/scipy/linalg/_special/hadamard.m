## H = cupyx.scipy.linalg.hadamard (N, "dtype", "int64")
##
## Sylvester's orthogonal matrix of 1 and -1.  N is a power of 2.
##
## Example:
##   cupyx.scipy.linalg.hadamard (4)

function H = hadamard (n, varargin)
  name = "cupyx.scipy.linalg.hadamard";
  dtype = read_keywords (name, varargin, "dtype", "int64");
  [fraction, bits] = log2 (whole_numbers (name, "N", n, 1, 1));
  if (fraction != 0.5)
    error ("%s: N must be a power of 2", name);
  endif
  ## The sign is the parity of the bits that the row and the column share.
  shared = iota (2 ^ (bits - 1), 1) & iota (2 ^ (bits - 1));
  for shift = 2 .^ (4:-1:0)
    shared = cp.bitwise_xor (shared, cp.right_shift (shared, shift));
  endfor
  H = cp.astype (1 - 2 .* (shared & 1), dtype);
endfunction

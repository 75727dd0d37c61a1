## H = cupyx.scipy.linalg.hilbert (N)
##
## The N by N matrix of 1 / (I + J + 1).
##
## Example:
##   cupyx.scipy.linalg.hilbert (3)

function H = hilbert (n)
  n = whole_numbers ("cupyx.scipy.linalg.hilbert", "N", n, 0, 1);
  H = 1 ./ (iota (n, 1) + iota (n) + 1);
endfunction

## X = cp.asnumpy (A)
##
## A on the host, as gather gives it: an array of one axis is a row, and
## float16 is single.
##
## Example:
##   cp.asnumpy (cp.asarray ([1 2 3]))

function X = asnumpy (A, varargin)
  read_keywords ("asnumpy", varargin, "stream", [], "order", "C", "blocking", true);
  X = gather (A);
endfunction

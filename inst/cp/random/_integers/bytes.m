## B = cp.random.bytes (LENGTH)
##
## Random bytes, as a row of uint8 on the host.  They are not fit for secrets.
##
## Example:
##   cp.random.bytes (4)

function b = bytes (varargin)
  count = read_keywords ("random.bytes", varargin, "length", []);
  count = whole_numbers ("random.bytes", '"length"', count, 0, 1);
  b = reshape (gather (draw_integers ("random.bytes", {0, 256, count, "uint8"})), 1, []);
endfunction

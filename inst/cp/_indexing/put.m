## B = cp.put (A, INDICES, VALUES, "mode", "raise")
##
## A with VALUES, repeated if need be, at INDICES into its ravelled form.  Of
## several values for one place the last wins.  "mode" may be "wrap" or "clip".  A
## itself is not changed.
##
## Example:
##   cp.put ([1 2; 3 4], [0 -1], [8 9])

function b = put (a, indices, values, varargin)
  mode = read_mode ("put", read_keywords ("put", varargin, "mode", "raise"));
  b = cp.asarray (a);
  values = cp.asarray (values, b.dtype);
  if (values.size > 0)
    places = cp.ravel (checked_places ("put", indices, b.size, mode));
    flat = cp.ravel (b);
    flat(places) = cycled (values, places.size);
    b = cp.reshape (flat, b.shape);
  endif
endfunction

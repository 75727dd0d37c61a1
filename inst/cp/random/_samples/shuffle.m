## Y = cp.random.shuffle (X, "axis", 0)
##
## X in random order along an axis.  Arrays are values, so X itself is not
## changed: assign the result.
##
## Example:
##   a = cp.asarray (1:5); a = cp.random.shuffle (a)

function y = shuffle (varargin)
  [x, axis] = read_keywords ("random.shuffle", varargin, "x", {}, "axis", 0);
  if (iscell (x))
    error ('cp.random.shuffle: needs "x"');
  endif
  y = shuffled ("random.shuffle", x, axis);
endfunction

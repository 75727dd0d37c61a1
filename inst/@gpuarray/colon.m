## R = BASE:LIMIT
## R = BASE:INCREMENT:LIMIT
##
## A range with a gpuarray among its bounds is a gpuarray.  The bounds are read,
## and the elements are computed on the device where they are used.
##
## Example:
##   1:gpuarray (5)

function r = colon (varargin)
  if (all (cellfun (@(bound) isa (bound, "double") || islogical (bound), varargin)))
    r = builtin ("colon", varargin{:});
    return;
  endif

  ## Octave keeps only a range of doubles as its bounds, so build the others again.
  bounds = cellfun (@gather, varargin, "UniformOutput", false);
  r = colon (bounds{:});
  count = numel (r);
  if (ischar (r))
    return;
  elseif (count <= 2 || (isinteger (r) && abs (double (r(end)) - double (r(1))) >= flintmax ()))
    r = gpuarray (r);
    return;
  endif
  step = merge (nargin == 3, double (real (bounds{2}(1))), 1);
  k = gpuarray (0:count - 1);
  if (isinteger (r))
    r = r(1) + k * step;
  else
    between = r(1) + cast (k, class (r)) * step;
    r = merge (k == 0, r(1), merge (k == count - 1, r(end), between));
  endif
endfunction

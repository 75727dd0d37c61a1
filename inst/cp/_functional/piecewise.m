## Y = cp.piecewise (X, CONDITIONS, PIECES, ...)
##
## An array like X that has, where each of a cell of CONDITIONS is true, the
## matching piece: a scalar, or a function of those elements of X and of any
## further arguments.  A later piece wins.  One more piece than conditions serves
## the remaining elements, which are otherwise 0.
##
## Example:
##   x = cp.linspace (-1, 1, 5); cp.piecewise (x, {x < 0}, {@(x) -x, 7})

function y = piecewise (x, conditions, pieces, varargin)
  x = cp.asarray (x);
  if (iscell (conditions) || cp.ndim (conditions) > x.ndim)
    conditions = as_list (conditions);
  else
    conditions = {conditions};
  endif
  conditions = cellfun (@(mask) cp.broadcast_to (cp.astype (mask, "bool"), x.shape), conditions,
                        "UniformOutput", false);
  pieces = as_list (pieces);
  if (numel (pieces) == numel (conditions) + 1)
    rest = cp.ones (x.shape, "bool");
    for mask = conditions
      rest = rest & ! mask{1};
    endfor
    conditions{end+1} = rest;
  elseif (numel (pieces) != numel (conditions))
    error ("cp.piecewise: %d conditions need as many pieces, or one more", numel (conditions));
  endif
  y = cp.zeros_like (x);
  for k = 1:numel (pieces)
    if (! is_function_handle (pieces{k}))
      y(conditions{k}) = pieces{k};
      continue;
    endif
    chosen = x(conditions{k});
    if (chosen.size > 0)
      y(conditions{k}) = pieces{k} (chosen, varargin{:});
    endif
  endfor
endfunction

## B = joined_parts (CALLER, PARTS, AXIS, RANK, PLACE)
##
## cp.r_ and cp.c_. Each part is given at least RANK axes, its own beginning at
## PLACE, or with a negative one ending there.  A leading string may set all three.

function b = joined_parts (caller, parts, axis, rank, place)
  if (! isempty (parts) && ischar (parts{1}) && ! any (parts{1} == ":"))
    numbers = str2double (ostrsplit (parts{1}, ","));
    if (isempty (numbers) || numel (numbers) > 3 || any (numbers != fix (numbers)))
      error ('cp.%s: "%s" is neither a slice nor "AXIS,RANK,PLACE"', caller, parts{1});
    endif
    settings = [axis, rank, place];
    settings(1:numel (numbers)) = numbers;
    [axis, rank, place] = num2cell (settings){:};
    parts(1) = [];
  endif
  if (isempty (parts))
    error ("cp.%s: needs at least one array", caller);
  endif
  for k = find (cellfun (@(part) ischar (part) || iscell (part), parts))
    parts{k} = cp.concatenate (grid_vectors (caller, parts(k)));
  endfor
  dtype = cp.result_type (parts{:});
  for k = 1:numel (parts)
    part = cp.asarray (parts{k}, dtype);
    added = max (rank - part.ndim, 0);
    before = merge (place < 0, added + place + 1, place);
    before = merge (part.ndim == 0 || added == 0, 0, before);
    if (before < 0 || before > added)
      error ("cp.%s: the place %d is out of bounds for %d axes", caller, place, rank);
    endif
    parts{k} = cp.reshape (part, [ones(1, before), part.shape, ones(1, added - before)]);
  endfor
  b = cp.concatenate (parts, axis);
endfunction

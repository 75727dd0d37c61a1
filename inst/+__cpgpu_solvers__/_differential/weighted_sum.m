## The sum of the columns TERMS{K}, each times row K of WEIGHTS.  It is elementwise
## work, so it fuses with what is done to it.

function total = weighted_sum (terms, weights)
  used = find (any (weights != 0, 2))';
  if (! iscolumn (weights))
    total = [terms{used}] * weights(used,:);
    return;
  endif
  total = 0;
  for k = used
    total += weights(k) * terms{k};
  endfor
endfunction

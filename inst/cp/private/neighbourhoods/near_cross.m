## [CHOSEN, SHAPE] = near_cross (NAME, RANK, CONNECTIVITY)
##
## A column that tells which places of a 3 by 3 by ... window differ from its
## centre along at most CONNECTIVITY axes.

function [chosen, shape] = near_cross (name, rank, connectivity)
  if (rank > 16)
    error ("%s: a structure has at most 16 axes", name);
  endif
  moves = 0;
  for axis = 1:rank
    moves = [moves + 1; moves; moves + 1];
  endfor
  chosen = moves <= connectivity;
  shape = 3 * ones (1, rank);
endfunction

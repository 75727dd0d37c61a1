function [work, inputs] = life (small)
  ## Conway's game of life on a torus: shifts and logic.
  n = merge (small, 128, 4096);
  work = @evolve;
  inputs = {spread([n n], 1) < 0.3};
endfunction

function alive = evolve (alive)
  for step = 1:20
    column = alive + circshift (alive, 1, 1) + circshift (alive, -1, 1);
    around = column + circshift (column, 1, 2) + circshift (column, -1, 2) - alive;
    alive = around == 3 | (alive & around == 2);
  endfor
endfunction

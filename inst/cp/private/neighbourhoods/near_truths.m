## [X, AXES, STRUCTURE] = near_truths (NAME, X, AXES, STRUCTURE)
##
## The arguments that all binary morphology has.  X becomes bool, and STRUCTURE a
## struct of a host column "chosen" and its "shape".  By default it is a cross.

function [x, axes, structure] = near_truths (name, x, axes, structure)
  x = cp.astype (near_input (name, x, "", false), "bool");
  axes = near_axes (name, axes, x.ndim);
  if (is_none (structure))
    [chosen, shape] = near_cross (name, numel (axes), 1);
  else
    [chosen, shape] = near_array (name, "structure", structure);
  endif
  structure = struct ("chosen", chosen != 0, "shape", shape);
endfunction

## A = chosen_from_both (CALLER, C, R, PLACES)
##
## The elements at PLACES of the last axes of C and R, laid end to end.  Their other axes broadcast.

function a = chosen_from_both (caller, c, r, places)
  stack = joint_shape (caller, c.shape(1:end-1), r.shape(1:end-1));
  spread = @(x) cp.broadcast_to (x, [stack, x.shape(end)]);
  a = cp.concatenate ({spread(c), spread(r)}, "axis", -1)("...", places);
endfunction

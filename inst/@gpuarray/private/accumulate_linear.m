## Octave's accumarray is not dispatched on a cell of device subscripts.  It then
## reaches the device through its built-in parts, whose arguments these are.

function a = accumulate_linear (func, subs, vals, fill = 0, count = -1)
  sz = [];
  if (count >= 0)
    sz = [count, 1];
  endif
  a = accumarray (subs(:), vals(:), sz, func, fill);
endfunction

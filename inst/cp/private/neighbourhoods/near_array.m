## [VALUES, SHAPE] = near_array (NAME, KEYWORD, GIVEN)
##
## The elements of weights or a footprint as a host column, in Octave's order,
## and the shape that cp.asarray would give them.

function [values, shape] = near_array (name, keyword, given)
  if (is_none (given))
    error ('%s: "%s" must be given', name, keyword);
  elseif (isgpuarray (given))
    shape = cp.asarray (given).shape;
  elseif (! (isnumeric (given) || islogical (given)))
    error ('%s: "%s" must be an array', name, keyword);
  elseif (isrow (given))
    shape = numel (given);
  else
    shape = size (given);
  endif
  values = full (double (gather (given)(:)));
endfunction

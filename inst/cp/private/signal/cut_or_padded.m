## Y = cut_or_padded (X, DIMENSIONS, LENGTHS)
##
## The plain array X, cut or padded with zeros to these LENGTHS.

function x = cut_or_padded (x, dimensions, lengths)
  shape = size (x, 1:max ([ndims(x), dimensions]));
  if (any (shape(dimensions) != lengths))
    shape(dimensions) = lengths;
    x = resize (x, shape);
  endif
endfunction

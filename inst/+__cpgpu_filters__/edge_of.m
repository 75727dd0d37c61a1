## [EDGE, FILL] = __cpgpu_filters__.edge_of (PADDING, TYPE)
##
## The core's number for a way of padding, and the value that pads an array of
## class TYPE.  PADDING is a name or a scalar, as for padarray.  EDGE is empty if it
## is neither, or if no double holds the value.

function [edge, fill] = edge_of (padding, type)
  edge = [];
  fill = 0;
  if (ischar (padding))
    if (isrow (padding))
      edge = find (strcmpi (padding, {"zeros", "replicate", "circular", "symmetric", "reflect"})) - 1;
    endif
  elseif (isscalar (padding) && __cpgpu_filters__.is_image (padding))
    padding = gather (padding);
    if (padding == padding || ! strcmp (type, "logical"))
      padding = feval (type, padding);
      fill = double (padding);
      if (isfloat (padding) || feval (type, fill) == padding)
        edge = 0;
      endif
    endif
  endif
endfunction

## TEXT = tuple_text (SHAPE)
##
## As Python writes a tuple: "(2, 3)", "(4,)".

function text = tuple_text (shape)
  text = ["(", sprintf("%d, ", shape)(1:(end - 2) * ! isempty (shape) + isscalar (shape)), ")"];
endfunction

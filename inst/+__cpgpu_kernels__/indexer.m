## The fields of a CIndexer of this SHAPE.

function words = indexer (shape)
  words = int64 ([prod(shape), shape, 0 * shape]);
endfunction

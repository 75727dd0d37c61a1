## S = cupyx.scipy.ndimage.generate_binary_structure (rank, connectivity)
##
## A bool array with "rank" axes of length 3. It is true where a place differs
## from the centre along at most "connectivity" axes.
##
## Example:
##   cupyx.scipy.ndimage.generate_binary_structure (2, 1)

function S = generate_binary_structure (varargin)
  S = neighbourhood_filter ("ndimage.generate_binary_structure", varargin);
endfunction

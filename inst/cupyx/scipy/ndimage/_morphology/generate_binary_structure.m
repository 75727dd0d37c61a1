## S = cupyx.scipy.ndimage.generate_binary_structure (rank, connectivity)
##
## A bool array with "rank" axes of length 3. It is true where a place differs
## from the centre along at most "connectivity" axes.
##
## Example:
##   cupyx.scipy.ndimage.generate_binary_structure (2, 1)

function S = generate_binary_structure (varargin)
  name = "cupyx.scipy.ndimage.generate_binary_structure";
  [rank, connectivity] = read_keywords (name, varargin, "rank", [], "connectivity", []);
  [chosen, shape] = near_cross (name, max (near_each (name, "rank", rank, 1), 0),
                                max (near_each (name, "connectivity", connectivity, 1, false), 1));
  S = __cpgpu_numpy__ (chosen, shape, "bool");
endfunction

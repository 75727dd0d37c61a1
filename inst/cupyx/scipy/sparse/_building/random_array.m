## A = cupyx.scipy.sparse.random_array (SHAPE, "density", 0.01, "format", "coo",
##                                      "dtype", "float64", "rng", SEED, "data_sampler", F)
##
## cupyx.scipy.sparse.random, as a sparse array.
##
## Example:
##   cupyx.scipy.sparse.random_array ([100 50], "density", 0.1).nnz

function A = random_array (shape, varargin)
  [density, format, dtype, rng, sampler] = ...
    read_keywords ("cupyx.scipy.sparse.random_array", varargin, "density", 0.01, "format", "coo",
                   "dtype", "float64", "rng", [], "data_sampler", []);
  A = sparse_drawn ("random_array", shape, density, format, dtype, rng, sampler);
endfunction

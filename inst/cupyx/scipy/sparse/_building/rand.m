## A = cupyx.scipy.sparse.rand (M, N, "density", 0.01, "format", "coo",
##                              "dtype", "float64", "random_state", SEED)
##
## cupyx.scipy.sparse.random, with elements uniform in [0, 1).
##
## Example:
##   cupyx.scipy.sparse.rand (100, 50, 0.1, "csr").nnz

function A = rand (m, n, varargin)
  [density, format, dtype, state, rng] = ...
    read_keywords ("cupyx.scipy.sparse.rand", varargin, "density", 0.01, "format", "coo",
                   "dtype", "float64", "random_state", [], "rng", []);
  A = sparse_drawn ("rand", {m, n}, density, format, dtype, {rng, state}{1 + is_none(rng)});
endfunction

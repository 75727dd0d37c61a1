## A = cupyx.scipy.sparse.random (M, N, "density", 0.01, "format", "coo",
##                                "dtype", "float64", "random_state", SEED, "data_rvs", F)
##
## An M by N matrix with that share of its elements, chosen at random, uniform in [0,
## 1) or else taken from F (COUNT).  SEED may be a generator from
## cp.random.default_rng, and may be given as "rng".
##
## Example:
##   cupyx.scipy.sparse.random (100, 50, 0.1, "csr").nnz

function A = random (m, n, varargin)
  [density, format, dtype, state, sampler, rng] = ...
    read_keywords ("cupyx.scipy.sparse.random", varargin, "density", 0.01, "format", "coo",
                   "dtype", "float64", "random_state", [], "data_rvs", [], "rng", []);
  source = {rng, state}{1 + is_none(rng)};
  A = sparse_drawn ("random", {m, n}, density, format, dtype, source, sampler);
endfunction

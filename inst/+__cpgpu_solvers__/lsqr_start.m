## T = lsqr_start (X, U, BETA, V, ALPHA)
##
## The state for lsqr_step at the iterate X.  U is its residual over the norm BETA, and V is
## A' * U, whose norm is ALPHA.

function t = lsqr_start (x, u, beta, v, alpha)
  t = struct ("x", {x}, "u", {u}, "v", {v / alpha}, "w", 0, "alpha", alpha, "rhobar", alpha,
              "phibar", beta, "carried", 0, "frobenius", 0, "least", realmin (underlyingType (v)));
endfunction

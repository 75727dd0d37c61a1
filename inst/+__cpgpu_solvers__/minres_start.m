## T = minres_start (X, R, Z, PHIBAR, UNIT)
##
## The state for minres_step at the iterate X.  R is its residual over UNIT, Z that
## preconditioned, and PHIBAR the root of their inner product.

function t = minres_start (x, r, z, phibar, unit)
  t = struct ("x", {x}, "v", {r / phibar}, "z", {z / phibar}, "earlier", 0, "w", 0, "older", 0,
              "beta", 0, "dbar", 0, "epsilon", 0, "s", 0, "c", -1, "phibar", phibar, "unit", unit);
endfunction

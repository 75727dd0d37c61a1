## [T, FOUND] = lsqr_step (T, PROBLEM)
##
## One step of Paige and Saunders's least squares, with one wait.  The names are those of their
## paper, in ACM Transactions on Mathematical Software 8 (1982).  FOUND is empty if a number is
## not finite.  Otherwise it has c, rho, theta and phi, and the norms of w and of the earlier x.

function [t, found] = lsqr_step (t, problem)
  z = problem.precondition (t.v);
  u = problem.multiply (z) - t.alpha * t.u;
  beta = norm (u);
  u /= max (beta, t.least);
  v = problem.precondition_back (problem.multiply_back (u)) - beta * t.v;
  w = z - t.carried * t.w;
  news = double (gather ([beta; norm(v); norm(w); norm(t.x)]));
  found = [];
  if (! all (isfinite (news)))
    return;
  endif
  beta = news(1);
  alpha = news(2);
  rho = hypot (t.rhobar, beta);
  c = t.rhobar / rho;
  s = beta / rho;
  found = struct ("c", c, "rho", rho, "theta", s * alpha, "phi", c * t.phibar, "w_norm", news(3),
                  "x_norm", news(4));
  t = struct ("x", t.x + (c * t.phibar / rho) * w, "u", u, "v", v / max (alpha, t.least), "w", w,
              "alpha", alpha, "rhobar", -c * alpha, "phibar", s * t.phibar,
              "carried", s * alpha / rho, "frobenius", norm ([t.frobenius, t.alpha, beta]),
              "least", t.least);
endfunction

## [T, FOUND] = minres_step (T, PROBLEM, ALSO)
##
## One step of Paige and Saunders's least residuals, with one wait.  Lanczos's vectors are v, and z
## when preconditioned.  FOUND has:
##
##   flag          4 if a number is not finite, 5 if the preconditioner is not definite, or else 0
##                 and the rest
##   next          the next v, before it is scaled
##   also          what the function ALSO makes of that, read in the same wait
##   alpha, beta   the tridiagonal's new elements
##   gbar, gamma   its last pivot, before and after the rotation.  If gamma is 0, T stays
##   distance      how far x has moved along w

function [t, found] = minres_step (t, problem, also)
  next = problem.multiply (t.z) - t.beta * t.earlier;
  alpha = real (t.z' * next);
  next -= alpha * t.v;
  solved = problem.precondition (next);
  if (problem.is_preconditioned)
    news = [alpha; real(next' * solved); also(next)];
  else
    news = [alpha; norm(next); also(next)];
  endif
  news = double (gather (news));
  if (! all (isfinite (news)) || news(2) < 0)
    found = struct ("flag", merge (news(2) < 0, 5, 4));
    return;
  endif
  beta = merge (problem.is_preconditioned, sqrt (news(2)), news(2));
  gbar = t.s * t.dbar - t.c * news(1);
  gamma = hypot (gbar, beta);
  c = gbar / gamma;
  distance = t.unit * c * t.phibar;
  found = struct ("flag", 0, "next", next, "also", news(3:end), "alpha", news(1), "beta", beta,
                  "gbar", gbar, "gamma", gamma, "distance", distance);
  if (gamma != 0)
    w = (t.z - t.epsilon * t.older - (t.c * t.dbar + t.s * news(1)) * t.w) / gamma;
    t = struct ("x", t.x + distance * w, "v", next / beta, "z", solved / beta, "earlier", t.v,
                "w", w, "older", t.w, "beta", beta, "dbar", -t.c * beta, "epsilon", t.s * beta,
                "s", beta / gamma, "c", c, "phibar", t.phibar * (beta / gamma), "unit", t.unit);
  endif
endfunction

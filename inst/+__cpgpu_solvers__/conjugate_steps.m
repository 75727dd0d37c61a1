## [S, X, RESIDUAL, BROKEN, LAST, CHANGE] = conjugate_steps (S, SYSTEM, COUNT, TOL)
##
## COUNT steps of conjugate gradients, with one wait.  See iterate_columns.

function [s, X, residual, broken, last, change] = conjugate_steps (s, system, count, tol)
  x = s.x;
  r = s.r;
  z = s.z;
  p = s.p;
  rho = s.rho;
  multiply = system.multiply;
  ## One sum then serves for the step and for the residual, if that is well in range.
  plain = s.is_plain(1);
  squares = s.squares;
  unit = merge (plain, 1, s.unit);
  X = cell (1, count);
  news = cell (5, count);
  for k = 1:count
    previous = rho;
    if (plain)
      rho = squares;
      p = r + (rho ./ previous) .* p;
    else
      if (k > 1 || isempty (z))
        z = system.precondition (r);
      endif
      rho = dot (z, r, 1);
      p = z + (rho ./ previous) .* p;
    endif
    [x, r, ~, curvature, squares, moved, extent] = ...
      __cpgpu__ ("descend", x, r, p, multiply (p), rho, p, unit, x);
    X{k} = x;
    news(:,k) = {rho; curvature; squares; moved; extent};
  endfor
  s = struct ("x", x, "r", r, "z", zeros (0, columns (x)), "p", p, "rho", rho, "squares", squares,
              "unit", s.unit, "is_plain", s.is_plain);

  news = permute (reshape (__cpgpu__ ("collect", news{:}), [], 5, count), [3 1 2]);
  residual = sqrt (news(:,:,3)) ./ unit;
  products = news(:,:,1:2);
  broken = any (real (products) <= 0 | abs (imag (products)) >= abs (real (products)) * tol, 3);
  last = false (size (broken));
  change = news(:,:,4:5);
endfunction

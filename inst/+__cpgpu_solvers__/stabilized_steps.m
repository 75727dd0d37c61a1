## [S, X, RESIDUAL, BROKEN, LAST, CHANGE] = stabilized_steps (S, SYSTEM, COUNT, TOL)
##
## COUNT steps of BiCGSTAB, with one wait.  Each gives two iterates.  See iterate_columns.

function [s, X, residual, broken, last, change] = stabilized_steps (s, system, count, ~)
  x = s.x;
  r = s.r;
  p = s.p;
  rho = s.rho;
  direction = s.z;
  multiply = system.multiply;
  precondition = system.precondition;
  X = cell (2, count);
  news = cell (7, count);
  for k = 1:count
    if (k > 1 || isempty (direction))
      direction = precondition (p);
    endif
    v = multiply (direction);
    [X{1,k}, r, alpha, projection, halfway] = ...
      __cpgpu__ ("descend", x, r, direction, v, rho, s.shadow, s.unit, x);
    direction = precondition (r);
    image = multiply (direction);
    [x, r, omega, ~, squares, moved, extent] = ...
      __cpgpu__ ("descend", X{1,k}, r, direction, image, dot (image, r, 1), image, s.unit, x);
    X{2,k} = x;
    previous = rho;
    rho = dot (s.shadow, r, 1);
    news(:,k) = {projection; omega; halfway; squares; rho; moved; extent};
    p = r + ((rho ./ previous) .* (alpha ./ omega)) .* (p - omega .* v);
  endfor
  s = struct ("x", x, "r", r, "z", zeros (0, columns (x)), "p", p, "rho", rho, "shadow", s.shadow,
              "unit", s.unit);

  news = permute (reshape (__cpgpu__ ("collect", news{:}), [], 7, count), [2 3 1]);
  by_halves = @(pair) reshape (pair, 2 * count, []);
  residual = sqrt (by_halves (news(3:4,:,:))) ./ s.unit;
  broken = by_halves (news(1:2,:,:) == 0);
  last = by_halves ([false; true] & news(5,:,:) == 0);
  change = cat (3, by_halves ([NaN; 1] .* news(6,:,:)), by_halves ([NaN; 1] .* news(7,:,:)));
endfunction

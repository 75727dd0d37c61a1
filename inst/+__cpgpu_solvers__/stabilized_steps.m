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
    projection = dot (s.shadow, v, 1);
    alpha = rho ./ projection;
    r -= alpha .* v;
    halfway = sumsq (r .* s.unit, 1);
    __cpgpu__ ("start_together", halfway);

    correction = precondition (r);
    image = multiply (correction);
    along = dot (image, r, 1);
    squares = sumsq (image, 1);
    __cpgpu__ ("start_together", along, squares);
    omega = along ./ squares;
    X{1,k} = x + alpha .* direction;
    X{2,k} = X{1,k} + omega .* correction;
    r -= omega .* image;
    moved = sumsq (X{2,k} - x, 1);
    x = X{2,k};
    previous = rho;
    rho = dot (s.shadow, r, 1);
    news(:,k) = {projection; omega; halfway; sumsq(r .* s.unit, 1); rho; moved; sumsq(x, 1)};
    __cpgpu__ ("start_together", news{4:7,k});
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

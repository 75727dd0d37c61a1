## The embedded pair that the solver NAME uses: Dormand and Prince's, or Bogacki and
## Shampine's.  Each row of its weights sums the slopes so far into the argument of
## the next; the last of these is the new state.  One more row gives the estimate of
## lower order.
##
## Between (s, h), for a row s of fractions of a step h, has a row of weights for the
## old state, the new one, and each slope.

function method = runge_kutta_method (name)
  if (strcmp (name, "ode45"))
    method.order = 5;
    method.refine = 4;
    method.nodes = [1/5, 3/10, 4/5, 8/9, 1, 1];
    method.weights = {1/5; [3/40, 9/40]; [44/45, -56/15, 32/9];
                      [19372/6561, -25360/2187, 64448/6561, -212/729];
                      [9017/3168, -355/33, 46732/5247, 49/176, -5103/18656];
                      [35/384, 0, 500/1113, 125/192, -2187/6784, 11/84];
                      [5179/57600, 0, 7571/16695, 393/640, -92097/339200, 187/2100, 1/40]};
    method.between = @quartic;
  else
    method.order = 3;
    method.refine = 1;
    method.nodes = [1/2, 3/4, 1];
    method.weights = {1/2; [0, 3/4]; [2/9, 1/3, 4/9]; [7/24, 1/4, 1/3, 1/8]};
    method.between = @(s, h) cubic (s, h, 4);
  endif
endfunction

## Hermite's, from the states and the slopes at both ends.
function weights = cubic (s, h, stages)
  rise = s .^ 2 .* (3 - 2 * s);
  weights = [1 - rise; rise; h * s .* (1 - s) .^ 2; zeros(stages - 2, numel (s));
             h * s .^ 2 .* (s - 1)];
endfunction

## The cubic, bent to pass through Shampine's value at the middle of the step.
function weights = quartic (s, h)
  middle = [1; 0; h / 2 * [6025192743/30085553152; 0; 51252292925/65400821598;
                           -2691868925/45128329728; 187940372067/1594534317056;
                           -1776094331/19743644256; 11237099/235043384]];
  weights = cubic (s, h, 7) + (middle - cubic (1/2, h, 7)) .* (4 * s .* (1 - s)) .^ 2;
endfunction

## Y = pageinv (X)
## [Y, RC] = pageinv (X)
##
## Invert each page of X: Y(:,:,k) = inv (X(:,:,k)).
##
## X is a floating-point or logical array with square pages, on the host or the
## device.  RC holds the reciprocal condition number of each page in the 1-norm.
## Unless it is asked for, a singular page gives the warning of inv.
##
## Example:
##
##   y = pageinv (gpuarray (rand (4, 4, 1000)));
##
## See also: inv, pagemldivide, pagemtimes.

function [y, rc] = pageinv (x)
  if (nargin != 1)
    error ("Octave:invalid-fun-call", "pageinv: takes one argument");
  endif
  check_pages ("pageinv", x, true);

  if (rows (x) == 0)
    y = x + 0;
    rc = sum (sum (y, 1), 2) + Inf;
  elseif (isgpuarray (x) && ! isempty (x))
    [y, rc, doubtful] = __cpgpu__ ("solve_pages", x);
    if (doubtful)
      k = doubtful_pages (rc);
      if (nargout < 2)
        y(:, :, k) = each_factored ("pageinv", @inv, x(:, :, k));
      else
        [y(:, :, k), rc(k)] = each_factored ("pageinv", @inv, x(:, :, k));
      endif
    endif
  elseif (nargout < 2)
    y = each_page ("pageinv", @inv, x);
  else
    [y, rc] = each_page ("pageinv", @inverse_and_condition, x);
  endif
endfunction

## The device gives the exact number, for which inv has only an estimate.
function [y, rc] = inverse_and_condition (x)
  [y, rc] = inv (x);
  if (rc > 2 * eps (class (rc)))
    rc = 1 / (norm (x + 0, 1) * norm (y, 1));
  endif
endfunction

## X = solve_pages (CALLER, A, B)
##
## Solve with each square page of A, or invert it if B is left out.  Only a
## pivot of exactly zero is an error.

function x = solve_pages (caller, a, varargin)
  x = [{a}, varargin]{end};
  if (isempty (x))
    return;
  elseif (ismatrix (a) && (rows (a) > 32 || numel (x) > 1024))
    if (isempty (varargin))
      x = eye (rows (a), "like", a);
    endif
    [y, doubtful] = __cpgpu__ ("try_solve", a, x(:, :));
    x = reshape (y, size (x));
  else
    [x, ~, doubtful] = __cpgpu__ ("solve_pages", a, varargin{:});
  endif
  if (doubtful && any (page_pivots (a)(:) == 0))
    error ("cp.%s: the matrix is singular", caller);
  endif
endfunction

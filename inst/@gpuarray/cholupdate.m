## R1 = cholupdate (R, U)
## [R1, ERR] = cholupdate (R, U, OP)
##
## The Cholesky factor of R' * R + U * U', or with the OP "-" of R' * R - U * U'.
## ERR is 1 if that is not positive definite, 2 if R is singular, and otherwise 0.
## Unless it is asked for, those are errors.
##
## Example:
##   cholupdate (chol (gpuarray ([4 1; 1 3])), [1; 2])

function varargout = cholupdate (varargin)
  varargout = cell (1, max (nargout, 1));
  r = [];
  if (any (nargin == [2 3]) && nargout <= 2 && conform (varargin{:}))
    if (isempty (varargin{1}) || __cpgpu_is_small__ (varargin{1:2}))
      [varargout{:}] = sooner_on_host ("cholupdate", varargin{:});
      return;
    endif
    [r, err] = changed (varargin{:});
  endif
  if (isempty (r))
    [varargout{:}] = __cpgpu_fallback__ ("cholupdate", varargin{:});
  elseif (err != 0 && nargout < 2)
    error ("cholupdate: %s", {"downdate violates positiveness", "singular matrix"}{err});
  else
    varargout = {r, gpuarray(err)};
  endif
endfunction

function yes = conform (r, u, op = "+")
  yes = (isnumeric (r) && isnumeric (u) && ! issparse (r) && ! issparse (u) && issquare (r)
         && iscolumn (u) && rows (u) == rows (r) && ischar (op) && any (strcmp (op, {"+", "-"})));
endfunction

## R is [] unless it is a Cholesky factor, and everything is finite.  As on the host, what is below
## its diagonal is neither read nor changed.
function [r, err] = changed (given, u, op = "+")
  precision = merge (isa (given, "single") || isa (u, "single"), @single, @double);
  [given, u] = deal (precision (full (gpuarray (given))), precision (gpuarray (u)));
  [r, d] = deal (triu (given), diag (given));
  p = __cpgpu__ ("substitute", given, u, true);
  is_factor = all (isfinite (r(:))) & all (isfinite (u)) & all (d == abs (real (d)));
  found = gather (__cpgpu_tape__ ("stop", [is_factor, all(d), sumsq(p)]));
  err = merge (op == "-", merge (found(2) != 0, double (! (found(3) < 1)), 2), 0);
  if (! found(1))
    r = [];
  elseif (err != 0)
    r = given;
  elseif (op == "-")
    r = downdated (r, p) + tril (given, -1);
  elseif (found(2) && found(3) < sqrt (realmax (class (found))))
    r = updated (r, u, p) + tril (given, -1);
  else
    r = refactored (r, u) + tril (given, -1);
  endif
endfunction

## Once R' * P = U is solved, the rotations that take U into R are all known, and applying them is a
## running sum down each column.  The diagonal has a form that does not cancel.
function r = updated (r, u, p)
  after = 1 + cumsum (sumsq (p, 2));
  before = [1; after(1:end-1)];
  rest = u' - [zeros(1, rows (r)); cumsum(conj (p(1:end-1,:)) .* r(1:end-1,:), 1)];
  ratio = sqrt (abs (before ./ after));
  r = with_diagonal (ratio .* r + (p .* ratio ./ before) .* rest, real (diag (r)) ./ ratio);
endfunction

## Likewise, with the rotations from the last row up.
function r = downdated (r, p)
  squares = sumsq (p, 2);
  before = (1 - sum (squares)) + flipud (cumsum (flipud (squares)));
  after = [before(2:end); 1 - sum(squares)];
  rest = [flipud(cumsum (flipud (conj (p(2:end,:)) .* r(2:end,:)), 1)); zeros(1, rows (r))];
  ratio = sqrt (abs (after ./ before));
  r = with_diagonal (ratio .* r - (p .* ratio ./ after) .* rest, real (diag (r)) .* ratio);
endfunction

function r = with_diagonal (r, d)
  r = triu (r, 1) + full (diag (d));
endfunction

## A singular factor has no P.
function r = refactored (r, u)
  [~, r] = qr ([r; u'], 0);
  r = (1 - 2 * (real (diag (r)) < 0)) .* r + 0;
endfunction

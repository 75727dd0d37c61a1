## YI = ppval (PP, XI)
##
## Evaluate a piecewise polynomial at the points in a gpuarray.
##
## Example:
##   ppval (spline (1:4, [1 8 27 64]), gpuarray ([1.5 2.5]))

function yi = ppval (varargin)
  if (nargin == 2 && is_one_curve (pp = varargin{1}))
    yi = __cpgpu__ ("piecewise", pp.breaks, pp.coefs, varargin{2});
    if (! islogical (yi))
      return;
    endif
  endif
  ## Device subscripts would be read back to pick from host coefficients.
  if (isscalar (varargin{1}) && all (isfield (varargin{1}, {"breaks", "coefs"})))
    varargin{1}.breaks = on_device (varargin{1}.breaks);
    varargin{1}.coefs = on_device (varargin{1}.coefs);
  endif
  yi = builtin ("ppval", varargin{:});
endfunction

function yes = is_one_curve (pp)
  yes = (isscalar (pp) && all (isfield (pp, {"form", "breaks", "coefs", "pieces", "order", "dim"}))
         && strcmp (pp.form, "pp") && isscalar (pp.dim) && pp.dim == 1
         && rows (pp.coefs) == pp.pieces && columns (pp.coefs) == pp.order);
endfunction

## YI = pchip (X, Y, XI)
## PP = pchip (X, Y)
##
## Interpolate with cubics that keep the shape of the data, as Octave's pchip does.
## Any of the arguments may be a gpuarray.
##
## Example:
##   pchip (1:4, gpuarray ([1 1 3 8]), [1.5 2.5])

function result = pchip (varargin)
  result = fit_and_evaluate ("pchip", @fit, varargin);
endfunction

function pp = fit (x, y)
  pp = [];
  if (isvector (y))
    y = y(:).';
  endif
  n = numel (x);
  if (isinteger (x) || isinteger (y) || size (y)(end) != n)
    return;
  endif
  value_shape = size (y)(1:end-1);
  x = x(:).';
  y = reshape (y, [], n);
  if (any (diff (x) <= 0))
    if (! all (diff (x) < 0))
      return;
    endif
    x = x(end:-1:1);
    y = y(:,end:-1:1);
  endif

  slopes = __pchip_deriv__ (x, y, 2);
  if (! since_octave (8) && iscomplex (y))
    slopes += 1i * __pchip_deriv__ (x, imag (y), 2);
  endif
  width = diff (x);
  secant = diff (y, 1, 2) ./ width;
  leaving = (slopes(:,1:n-1) - secant) ./ width;
  bend = leaving + (slopes(:,2:n) - secant) ./ width;
  pp = mkpp (x, cat (3, bend ./ width, -bend - leaving, slopes(:,1:n-1), y(:,1:n-1)), value_shape);
endfunction

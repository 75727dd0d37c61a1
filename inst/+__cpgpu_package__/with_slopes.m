## Y = __cpgpu_package__.with_slopes (NAME, X, ...)
##
## Octave's function NAME of a traced argument, where the steps of its file would lose a slope.
## Most of them write exact values over some results, as sind does at 180.

function y = with_slopes (name, x, varargin)
  y = builtin (name, __cpgpu_tape__ ("stop", [{x}, varargin]){:});
  x = gpuarray (x);
  switch (name)
    case "bincoeff"
      model = falling_product (x, gather (__cpgpu_tape__ ("stop", varargin{1})));
    case "cosd"
      model = cos (x / 180 * pi);
    case "cospi"
      model = cos (x * pi);
    case "cotd"
      model = cos (x / 180 * pi) ./ sin (x / 180 * pi);
    case "nonzeros"
      [~, ~, model] = find (x);
      model = model(:);
    case "sind"
      model = sin (x / 180 * pi);
    case "sinpi"
      model = sin (x * pi);
    case "tand"
      model = tan (x / 180 * pi);
    case "vech"
      model = x(tril (true (rows (x))));
  endswitch
  y = __cpgpu_package__.modelled (y, model);
endfunction

## K is whole, or bincoeff has given NaN.
function y = falling_product (n, k)
  y = (k >= 0) .* ones (size (n));
  for j = 1:max (k(isfinite (k)))
    y = y .* (1 + (k >= j) .* ((n + 1) / j - 2));
  endfor
endfunction

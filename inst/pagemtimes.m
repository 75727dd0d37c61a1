## Z = pagemtimes (X, Y)
## Z = pagemtimes (X, TRANSPOSE_X, Y, TRANSPOSE_Y)
##
## Multiply each page of X by that of Y: Z(:,:,k) = X(:,:,k) * Y(:,:,k).
##
## X and Y are floating-point or logical arrays, on the host or the device.
## Their dimensions past the second broadcast.  TRANSPOSE_X and TRANSPOSE_Y are
## "none", "transpose" or "ctranspose", and apply to each page first.
##
## Example:
##
##   x = gpuarray (rand (3, 2, 100));
##   gram = pagemtimes (x, "transpose", x, "none");   # 2x2x100
##
## See also: pagetranspose, pagectranspose, blkmm.

function z = pagemtimes (x, varargin)
  if (nargin == 2)
    y = varargin{1};
  elseif (nargin == 4)
    x = orient_pages (x, varargin{1});
    y = orient_pages (varargin{2:3});
  else
    error ("Octave:invalid-fun-call", "pagemtimes: takes two arguments or four");
  endif
  if (! (isfloat (x) || islogical (x)) || ! (isfloat (y) || islogical (y)))
    error ("pagemtimes: X and Y must be floating-point or logical arrays");
  elseif (isgpuarray (x) || isgpuarray (y))
    ## Sizes that do not conform come back here as host arrays.
    z = __cpgpu__ ("pagemtimes", x, y);
    return;
  endif

  depth = max (ndims (x), ndims (y));
  x_size = [size(x), ones(1, depth - ndims (x))];
  y_size = [size(y), ones(1, depth - ndims (y))];
  x_pages = x_size(3:end);
  y_pages = y_size(3:end);
  if (any (x_pages != y_pages & x_pages != 1 & y_pages != 1))
    error ("Octave:nonconformant-args",
           "pagemtimes: dimensions past the second must be equal or 1");
  endif

  if (all (x_size(1:2) == 1) || all (y_size(1:2) == 1))
    z = x .* y;
  elseif (x_size(2) != y_size(1))
    error ("Octave:nonconformant-args",
           "pagemtimes: cannot multiply pages of %dx%d by pages of %dx%d",
           x_size(1:2), y_size(1:2));
  else
    z = blkmm (x .* ones ([1, 1, y_pages]), y .* ones ([1, 1, x_pages]));
  endif
endfunction

function x = orient_pages (x, option)
  if (strcmpi (option, "transpose"))
    x = pagetranspose (x);
  elseif (strcmpi (option, "ctranspose"))
    x = pagectranspose (x);
  elseif (! strcmpi (option, "none"))
    error ('pagemtimes: an option must be "none", "transpose" or "ctranspose"');
  endif
endfunction

## Z = hilbert (X)
## Z = hilbert (X, N, DIM)
##
## The analytic signal of a vector, or of each line of X along DIM, which is by
## default 1.  X is first cut or padded with zeros to N points.
##
## Example:
##   abs (hilbert (gpuarray (cos (pi * (0:7) / 2))))

function z = hilbert (varargin)
  [x, n, dimension] = read_arguments (varargin{:});
  if (isempty (n))
    z = __cpgpu_fallback__ ("hilbert", varargin{:});
    return;
  elseif (! isreal (x))
    warning ("HILBERT: ignoring imaginary part of signal");
    x = real (x);
  endif
  shape = size (x);
  if (shape(dimension) != n)
    shape(dimension) = n;
    x = resize (x, shape);
  endif
  if (n <= 2)
    z = x;
    return;
  elseif (! isfloat (x))
    x = double (x);
  endif
  x = reshape (x, prod (shape(1:dimension - 1)), n, []);
  y = permute (__cpgpu__ ("quadrature", permute (x, [2 1 3])), [2 1 3]);
  ## Unlike complex (x, y), this is real if Y is all zeros, and is NaN in both parts where Y is.
  z = reshape (x + 1i * y, shape);
endfunction

## N is empty unless they are all usual.
function [x, n, dimension] = read_arguments (x, given = [], dimension = [], varargin)
  n = [];
  if (nargin > 3 || isempty (x) || ! (__cpgpu_signals__.is_signal (x) && isnumeric (given)))
    return;
  endif
  x = gpuarray (x);
  if (isempty (dimension))
    dimension = merge (nnz (size (x) > 1) == 1, find (size (x) > 1), 1);
  else
    dimension = __cpgpu_signals__.whole_number (dimension, 1);
  endif
  ## The package refuses several lines of one element.
  if (! any (dimension <= ndims (x)) || (size (x, dimension) == 1 && numel (x) > 1))
    return;
  elseif (isempty (given))
    n = size (x, dimension);
  else
    n = __cpgpu_signals__.whole_number (given, 1);
  endif
endfunction

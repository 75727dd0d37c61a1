## Y = linspace (START, END)
## Y = linspace (START, END, N)
##
## Evenly spaced points between ends that are scalars or vectors, one of them a
## gpuarray.  The points have the same bits as on the host.
##
## Example:
##   linspace (gpuarray (0), 1, 5)

function y = linspace (varargin)
  [first, last, n] = with_defaults (varargin{:});
  if (nargin == 3 && ! isa (first, "gpuarray") && ! isa (last, "gpuarray"))
    y = linspace (first, last, gather (varargin{3}));
    return;
  elseif (nargin > 3 || ! is_full_vector (first) || ! is_full_vector (last)
          || ! (isscalar (first) || isscalar (last) || numel (first) == numel (last))
          || ! (isscalar (n) && are_whole_numbers (n)))
    y = __cpgpu_fallback__ ("linspace", varargin{:});
    return;
  elseif (since_octave (9) && (iscomplex (first) || iscomplex (last)))
    part = @(f) linspace (f (gpuarray (first)), f (last), n);
    y = +complex (part (@real), part (@imag));
    return;
  endif

  precision = merge (isa (first, "single") || isa (last, "single"), @single, @double);
  first = precision (gpuarray (first(:)));
  last = precision (gpuarray (last(:)));
  height = merge (isscalar (first), numel (last), numel (first));
  n = max (double (n), 0);
  k = repmat (gpuarray (0:n - 1), height, 1);
  spread = @(ends) repmat (ends, merge (isscalar (ends), height, 1), n);
  if (n < 2)
    y = spread (last);
    return;
  endif

  step = (last - first) / (n - 1);
  if (since_octave (9))
    step = merge (first == last, precision (0), merge (isinf (step), precision (NaN), step));
  endif
  if (isscalar (step) || since_octave (9))
    ## Octave works inwards from both ends, so that the points are symmetric.
    y = merge (k < n / 2, first + precision (k) .* step, last - precision (n - 1 - k) .* step);
    middle = (first + last) / 2;
    if (since_octave (9))
      middle = merge (isnan (step), step, middle);
    endif
    middle = merge (first == -last, precision (0), middle);
    y = merge (k == (n - 1) / 2, spread (middle), y);
  else
    y = first + precision (k) .* merge (first == last, precision (0), step);
  endif
  y = merge (k == 0, spread (first), merge (k == n - 1, spread (last), y));
endfunction

function [first, last, n] = with_defaults (first, last = {}, n = 100, varargin)
  n = gather (n);
  if (isnumeric (n) && isempty (n))
    n = 1;
  elseif (isnumeric (n))
    n = fix (n);
  endif
endfunction

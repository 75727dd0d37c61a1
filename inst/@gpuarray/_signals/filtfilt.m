## Y = filtfilt (B, A, X)
##
## Filter a vector, or each column of X, forward and then backward, which leaves its
## phase as it was.  The ends are treated as in the signal package.
##
## Example:
##   filtfilt ([0.25 0.25], [1 -0.5], gpuarray ([0 0 0 1 1 1 1 1]))

function y = filtfilt (varargin)
  if (nargin == 3)
    [b, a] = gather (varargin{1:2});
    x = varargin{3};
    margin = 3 * (max (numel (b), numel (a)) - 1);
    is_row = rows (x) == 1;
  endif
  is_taps = @(v) isfloat (v) && ! issparse (v) && ! isempty (v);
  if (nargin != 3 || ! (is_taps (b) && is_taps (a) && __cpgpu_signals__.is_signal (x))
      || a(1) == 0 || isempty (x) || merge (is_row, numel (x), rows (x)) <= margin)
    y = __cpgpu_fallback__ ("filtfilt", varargin{:});
    return;
  endif
  x = gpuarray (x);
  if (is_row)
    x = reshape (x, 1, []);
  else
    x = reshape (x(:, :, 1), 1, rows (x), []);
  endif

  ## The package does not divide the state by A(1).
  state = __cpgpu_signals__.steady_state (b, a);
  if (! (abs (sum (b(:)) / sum (a(:))) < Inf))
    state(:) = 0;
  endif
  pass = @(v, first) __cpgpu__ ("filter_lines", b, a, v, state .* first, 2);
  y = __cpgpu_signals__.both_ways (pass, __cpgpu_signals__.extended (x, margin, margin,
                                                                     "antireflect"), margin);
  if (isscalar (a) && margin > 0 && isfloat (x))
    ## The package fills A out with zeros, through which an Inf or NaN spoils its whole column.
    ## The square has NaN in both parts.
    spoilt = sum (x - x, 2);
    y += spoilt .* spoilt;
  endif
  if (! is_row)
    y = reshape (y, columns (y), []);
  endif
endfunction

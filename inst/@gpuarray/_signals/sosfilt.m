## Y = sosfilt (SOS, X)
##
## Filter a vector, or each column of X, by second-order sections: a row
## [B0 B1 B2 A0 A1 A2] of SOS for each.  As in the signal package, Y is real and
## double.
##
## Example:
##   sosfilt ([1 2 1 1 -0.5 0.25], gpuarray ([1 0 0 0]))

function y = sosfilt (varargin)
  sections = [];
  if (nargin == 2 && all (cellfun (@__cpgpu_signals__.is_signal, varargin)))
    sections = real (double (gather (varargin{1})));
  endif
  if (isempty (sections) || ! ismatrix (sections) || columns (sections) != 6
      || (isinteger (varargin{2}) && ! ismatrix (varargin{2})))
    y = __cpgpu_fallback__ ("sosfilt", varargin{:});
    return;
  endif
  x = real (double (gpuarray (varargin{2})))(:, :);
  shape = size (x);
  if (shape(1) != 1)
    x = reshape (x, [1, shape]);
  endif
  sections = sections ./ sections(:, 4);
  sections(:, 4) = 1;
  ## In the package's form of a section, an Inf or NaN in the denominator spoils every output.
  sections(! all (isfinite (sections(:, 5:6)), 2), 1) = NaN;
  y = reshape (__cpgpu_signals__.cascade (sections, x), shape);
endfunction

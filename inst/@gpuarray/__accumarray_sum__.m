## The part of Octave's accumarray for @sum.

function a = __accumarray_sum__ (subs, vals, varargin)
  a = accumulate_linear (@sum, subs, vals, 0, varargin{:});
endfunction

## The part of Octave's accumarray for @max.

function a = __accumarray_max__ (varargin)
  a = accumulate_linear (@max, varargin{:});
endfunction

## The part of Octave's accumarray for @min.

function a = __accumarray_min__ (varargin)
  a = accumulate_linear (@min, varargin{:});
endfunction

## X = collected_numbers (A1, ...)
##
## A host column of the real 0-d arrays or host scalars, as doubles, with one wait.

function x = collected_numbers (varargin)
  for k = 1:nargin
    varargin{k} = __cpgpu_plain__ (cp.astype (varargin{k}, "float64"));
  endfor
  x = __cpgpu__ ("collect", varargin{:});
endfunction

## [COUNTS, ...] = counted (F, ...)
##
## Call F with the arguments that follow, and wait for the device.  COUNTS tells
## how much that added to each field of cpgpu.stats ().  Its peak_bytes is how
## far the peak rose.
##
## Example:
##   counted (@(x) gather (sum (x)), gpuarray (1:4)).launches

function [counts, varargout] = counted (f, varargin)
  wait (gpuDevice ());
  before = cpgpu.stats ();
  [varargout{1:max (nargout - 1, 1)}] = f (varargin{:});
  wait (gpuDevice ());
  counts = cpgpu.stats ();
  for [value, name] = before
    counts.(name) -= value;
  endfor
endfunction

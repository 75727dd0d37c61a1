## [TF, LOC] = ismember (A, S, OPTION)
##
## Membership in a set, for gpuarrays, with the options and outputs of Octave's ismember.
##
## Example:
##   [tf, loc] = ismember (gpuarray ([5 2 7]), [7 5])

function varargout = ismember (varargin)
  varargout = set_operation ("ismember", nargout, varargin);
endfunction

## [TF, LOC] = ismember (A, S, OPTION)
##
## Membership in a set, for gpuarrays, with the options and outputs of Octave's ismember.
##
## Example:
##   [tf, loc] = ismember (gpuarray ([5 2 7]), [7 5])

function varargout = ismember (varargin)
  if (nargout < 2)
    [varargout{1}, done] = __cpgpu__ ("plain_ismember", varargin{:});
  elseif (nargout == 2 && nargin == 2)
    [loc, done] = plain_places (varargin{:});
    varargout = {loc > 0, loc};
  else
    done = false;
  endif
  if (! done)
    varargout = set_operation ("ismember", nargout, varargin);
  endif
endfunction

## Versions of Octave differ in which of several equal elements they point to.
function [loc, done] = plain_places (a, s)
  persistent points_to_first = nthargout (2, @ismember, 0, [0 0]) == 1;
  if (points_to_first && isnumeric (s))
    [loc, done] = __cpgpu__ ("plain_ismember_places", a, s(end:-1:1));
    loc = merge (loc > 0, numel (s) + 1 - loc, 0);
  else
    [loc, done] = __cpgpu__ ("plain_ismember_places", a, s);
    done = done && ! points_to_first;
  endif
endfunction

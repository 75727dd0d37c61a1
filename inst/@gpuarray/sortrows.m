## [S, I] = sortrows (A, C)
##
## Sort the rows of a gpuarray by the columns C, as Octave's sortrows does.  A
## negative entry of C sorts that column in descending order.
##
## Example:
##   sortrows (gpuarray ([1 2; 0 5; 1 7]), [1 -2])

function [s, i] = sortrows (a, varargin)
  varargin = cellfun (@gather, varargin, "uniformoutput", false);
  if (nargin != 2 || ! isa (a, "gpuarray") || ! has_both_directions (varargin{1}, a))
    [s, i] = builtin ("sortrows", a, varargin{:});
    return;
  endif
  ## Octave's own loop would keep the order on the host.
  i = gpuarray (1:rows (a))(:);
  for c = flip (varargin{1}(:))'
    [~, moves] = sort (a(i, abs (c)), merge (c > 0, "ascend", "descend"));
    i = i(moves);
  endfor
  s = a(i,:);
endfunction

function tf = has_both_directions (c, a)
  tf = (isnumeric (c) && isvector (c) && any (c > 0) && any (c < 0)
        && all (c != 0 & c == fix (c) & abs (c) <= columns (a)));
endfunction

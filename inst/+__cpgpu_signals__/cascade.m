## [Y, FINAL] = cascade (SECTIONS, X, INITIAL)
##
## Filter the 3-d gpuarray X along its second dimension by each row [B, A] of the
## host's SECTIONS in turn.  INITIAL, unless it is empty, and FINAL have a cell for
## each section, with the two numbers of state of each line in a column.

function [x, final] = cascade (sections, x, initial = {})
  count = rows (sections);
  final = cell (1, count);
  if (isempty (initial))
    initial = final;
  endif
  for k = 1:count
    [x, final{k}] = __cpgpu__ ("filter_lines", sections(k, 1:3), sections(k, 4:6), x,
                               initial{k}, 2);
  endfor
endfunction

## B = cp.choose (A, CHOICES, "mode", "raise")
##
## For each element K of the integers A, the element of CHOICES{K + 1} in that
## place.  All broadcast.  CHOICES may be an array, whose first axis is chosen
## along.  "mode" may be "wrap" or "clip".
##
## Example:
##   cp.choose ([0 1 0], {[1 2 3], 10})

function b = choose (a, choices, varargin)
  mode = read_mode ("choose", read_keywords ("choose", varargin, "mode", "raise"));
  mode = strrep (mode, "raise", "strict");
  if (iscell (choices) && ! isempty (choices))
    k = checked_places ("choose", a, numel (choices), mode);
    dtype = cp.result_type (choices{:});
    b = false;
    for j = 1:numel (choices)
      b = cp.where (k == j - 1, cp.asarray (choices{j}, dtype), b);
    endfor
  elseif (iscell (choices))
    error ("cp.choose: needs at least one choice");
  else
    choices = with_rank ("choose", choices, 1);
    places = arrayfun (@iota, choices.shape(2:end), choices.ndim - 2:-1:0, "UniformOutput", false);
    b = choices(checked_places ("choose", a, choices.shape(1), mode), places{:});
  endif
endfunction

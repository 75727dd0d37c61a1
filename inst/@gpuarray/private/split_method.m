## Separate the arguments of interp2 or interpn: the arrays, all moved to the
## device, from the method and the value outside the grid.

function [arrays, options] = split_method (args)
  count = numel (args);
  if (count > 1 && ischar (args{end-1}))
    count -= 2;
  elseif (ischar (args{end}))
    count -= 1;
  endif
  arrays = cellfun (@on_device, args(1:count), "uniformoutput", false);
  options = args(count+1:end);
endfunction

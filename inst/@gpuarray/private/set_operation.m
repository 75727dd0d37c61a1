## Octave's own set functions run on device arrays, but would read device indices
## back to use them on a host operand.  So both operands move first.

function results = set_operation (name, wanted, args)
  args(1:min (2, end)) = cellfun (@to_device, args(1:min (2, end)), "uniformoutput", false);
  results = cell (1, max (wanted, 1));
  [results{:}] = builtin (name, args{:});
  results = cellfun (@to_device, results, "uniformoutput", false);
endfunction

function x = to_device (x)
  if ((isnumeric (x) || islogical (x)) && ! issparse (x))
    x = gpuarray (x);
  endif
endfunction

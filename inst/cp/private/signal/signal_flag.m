## TF = signal_flag (CALLER, KEYWORD, VALUE)
##
## The value of a keyword that is true or false.  [] is false, as None is.

function tf = signal_flag (caller, keyword, value)
  if (isgpuarray (value))
    value = gather (value);
  endif
  if (! ((islogical (value) || isnumeric (value)) && numel (value) <= 1))
    error ('%s: "%s" must be true or false', caller, keyword);
  endif
  tf = any (value != 0);
endfunction

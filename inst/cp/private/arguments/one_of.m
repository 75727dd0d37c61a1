## K = one_of (CALLER, KEYWORD, VALUE, CHOICES)
##
## The place of the text VALUE in the cell CHOICES.

function k = one_of (caller, keyword, value, choices)
  k = [];
  if (ischar (value) && isrow (value))
    k = find (strcmp (value, choices));
  endif
  if (isempty (k))
    error ('%s: "%s" must be one of "%s"',
           full_name_of (caller), keyword, strjoin (choices, '", "'));
  endif
endfunction

## refuse_fields (CALLER, ORDER)
##
## The "order" of a sort names the fields of records, so it can only be None.

function refuse_fields (caller, order)
  if (! is_none (order))
    error ('%s: there are no records, so there is no "order"', full_name_of (caller));
  endif
endfunction

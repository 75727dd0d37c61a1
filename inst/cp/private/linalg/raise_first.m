## raise_first (CALLER, FAULTS)
##
## Each row of the cell FAULTS is a logical on the device, and a cause.  Raise the first that is
## true, with one wait for all.

function raise_first (caller, faults)
  if (! isempty (faults))
    k = find (gather ([faults{:,1}]), 1);
    if (k)
      error ("%s: %s", caller, faults{k,2});
    endif
  endif
endfunction

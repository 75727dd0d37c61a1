## Refuse a call that wants more outputs than the kernel writes arrays.

function check_outputs (who, wanted, written)
  if (wanted > written)
    error ("Octave:invalid-fun-call", "%s: the kernel writes %d array(s), so it has no output %d",
           who, written, wanted);
  endif
endfunction

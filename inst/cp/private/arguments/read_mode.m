## MODE = read_mode (CALLER, MODE)
##
## Check what is to become of an index that is out of range.

function mode = read_mode (caller, mode)
  one_of (caller, "mode", mode, {"raise", "wrap", "clip"});
endfunction

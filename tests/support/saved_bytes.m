## BYTES = saved_bytes (A)
##
## The contents of the file that cp.save writes.

function bytes = saved_bytes (a)
  file = [tempname(), ".npy"];
  cp.save (file, a);
  bytes = uint8 (fileread (file));
  delete (file);
endfunction

## A = load_bytes (BYTES)
##
## What cp.load makes of a file with these contents.

function a = load_bytes (bytes)
  file = tempname ();
  remover = onCleanup (@() delete (file));
  stream = fopen (file, "w");
  fwrite (stream, bytes);
  fclose (stream);
  a = cp.load (file);
endfunction

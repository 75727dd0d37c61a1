## [STREAM, CLOSER, PATH] = opened_file (CALLER, FILE, MODE)
##
## Open a regular file for reading, until CLOSER is cleared.

function [stream, closer, path] = opened_file (caller, file, mode = "r")
  if (! (ischar (file) && isrow (file)))
    error ("cp.%s: FILE must be the name of a file", caller);
  endif
  ## Given a relative name, fopen would also search the load path.
  path = make_absolute_filename (tilde_expand (file));
  [info, failed, reason] = stat (path);
  if (! failed && ! S_ISREG (info.mode))
    [failed, reason] = deal (true, "it is not a regular file");
  elseif (! failed)
    [stream, reason] = fopen (path, mode);
    failed = stream < 0;
  endif
  if (failed)
    error ("cp.%s: cannot open %s: %s", caller, file, reason);
  endif
  closer = onCleanup (@() fclose (stream));
endfunction

## replace_file (CALLER, FILE, WRITE)
##
## Have WRITE (PATH) fill a new file, which takes the place of FILE only once it is
## complete.

function replace_file (caller, file, write)
  temporary = "";
  unwind_protect
    try
      [target, mask] = destination (file);
      [~, unique] = fileparts (tempname ());
      temporary = fullfile (fileparts (target), [".", unique]);
      usual_mask = umask (mask);
      [stream, reason] = fopen (temporary, "w");
      umask (usual_mask);
      require (stream >= 0, reason);
      fclose (stream);
      write (temporary);
      [failed, reason] = rename (temporary, target);
      require (! failed, reason);
    catch problem
      message = sprintf ("cp.%s: cannot write %s: %s", caller, file, problem.message);
      error (struct ("message", message, "identifier", problem.identifier));
    end_try_catch
  unwind_protect_cleanup
    [~] = unlink (temporary);
  end_unwind_protect
endfunction

function require (holds, reason)
  if (! holds)
    error ("%s", reason);
  endif
endfunction

## As with writing in place, a link is followed, and an old file keeps its permissions.
function [target, mask] = destination (file)
  target = make_absolute_filename (tilde_expand (file));
  mask = umask (0);
  umask (mask);
  [info, absent] = stat (target);
  if (absent)
    return;
  endif
  require (S_ISREG (info.mode), "it is not a regular file");
  [stream, reason] = fopen (target, "r+");
  require (stream >= 0, reason);
  fclose (stream);
  target = canonicalize_file_name (target);
  mask = str2double (dec2base (511 - bitand (info.mode, 511), 8));
endfunction

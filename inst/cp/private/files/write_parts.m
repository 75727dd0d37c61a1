## write_parts (PATH, PARTS, COMPRESSES)
##
## Fill a file with the elements of a cell of host arrays, little-endian, and
## perhaps through gzip.

function write_parts (path, parts, compresses = false)
  [stream, reason] = fopen (path, merge (compresses, "wbz", "w"));
  if (stream < 0)
    error ("%s", reason);
  endif
  unwind_protect
    for part = parts
      fwrite (stream, part{1}, class (part{1}), 0, "ieee-le");
    endfor
  unwind_protect_cleanup
    failed = fclose (stream) != 0;
  end_unwind_protect
  ## Octave does not report every failed write, so the length is checked too. That of the contents
  ## ends a gzip file.
  [wanted, written] = deal (sum (cellfun (@sizeof, parts)), stat (path).size);
  if (compresses)
    [stream, closer] = opened_file ("savetxt", path);
    fseek (stream, -4, "eof");
    [wanted, written] = deal (mod (wanted, 2 ^ 32), fread (stream, 1, "uint32", 0, "ieee-le"));
  endif
  if (failed || ! isequal (written, wanted))
    error ("not all of it was written; the disk may be full");
  endif
endfunction

## write_npz (CALLER, FILE, GIVEN, COMPRESSES)
##
## cp.savez and cp.savez_compressed.

function write_npz (caller, file, given, compresses)
  if (! (ischar (file) && isrow (file)))
    error ("cp.%s: FILE must be the name of a file", caller);
  elseif (! endsWith (file, ".npz"))
    file = [file, ".npz"];
  endif
  [names, arrays] = deal ({});
  [k, unnamed] = deal (1, 0);
  while (k <= numel (given))
    item = given{k++};
    if (isstruct (item) && isscalar (item))
      [names, arrays] = deal ([names, fieldnames(item)'], [arrays, struct2cell(item)']);
    elseif (! ischar (item))
      [names{end+1}, arrays{end+1}] = deal (sprintf ("arr_%d", unnamed++), item);
    elseif (k > numel (given))
      error ('cp.%s: "%s" has no value', caller, item);
    elseif (strcmp (item, "allow_pickle"))
      k += 1;
    else
      [names{end+1}, arrays{end+1}] = deal (item, given{k++});
    endif
  endwhile
  members = cell (2, numel (names));
  for k = 1:numel (names)
    name = names{k};
    ## Another program may unpack the archive.
    if (! isrow (name) || any (name < 32 | name == "\\") || any (name(1) == "/")
        || any (strcmp (ostrsplit (name, "/"), "..")))
      error ('cp.%s: "%s" cannot name a member of an archive', caller, name);
    elseif (any (strcmp (name, names(1:k-1))))
      error ('cp.%s: "%s" is given twice', caller, name);
    endif
    parts = npy_parts (arrays{k});
    members(:,k) = {[name, ".npy"], [parts{1}, typecast(parts{2}, "uint8")(:)']};
  endfor
  replace_file (caller, file, @(path) __cpgpu__ ("numpy write zip", path, compresses, members{:}));
endfunction

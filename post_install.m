## post_install (DESCRIPTION)
##
## pkg install calls this once it has copied inst/, and then puts each installed
## folder on the path to read its help.  The sources in cp/ and cupyx/ would shadow
## Octave's own functions meanwhile.  The copies that are used are in private/, where
## their helpers belong too.  Other files leave the folders of their subjects.

function post_install (description)
  here = @(varargin) fullfile (description.dir, varargin{:});
  confirm_recursive_rmdir (false, "local");
  merge_folders (here ("cp", "private"), ".", here ("private"));
  for name = readdir (here ())'
    if (any (name{1}(1) == "@+"))
      merge_folders (here (name{1}), "^_", here (name{1}));
    endif
  endfor
  rmdir (here ("_networks"), "s");
  rmdir (here ("_ranks"), "s");
  rmdir (here ("cp"), "s");
  rmdir (here ("cupyx"), "s");
endfunction

## Moves the files of each folder in PARENT whose name matches PATTERN.
function merge_folders (parent, pattern, target)
  for subject = readdir (parent)(3:end)'
    folder = fullfile (parent, subject{1});
    if (isfolder (folder) && ! isempty (regexp (subject{1}, pattern)))
      for name = readdir (folder)(3:end)'
        rename (fullfile (folder, name{1}), fullfile (target, name{1}));
      endfor
      rmdir (folder);
    endif
  endfor
endfunction

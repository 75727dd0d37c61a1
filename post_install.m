## post_install (DESCRIPTION)
##
## pkg install calls this once it has copied inst/, and then puts each installed
## folder on the path to read its help.  The sources in cp/ and cupyx/ would shadow
## Octave's own functions meanwhile.  The copies that are used are in private/, where
## their helpers belong too.  Methods leave the folders of their subjects, and the
## functions of _networks/ have their copies at the top.

function post_install (description)
  here = @(varargin) fullfile (description.dir, varargin{:});
  confirm_recursive_rmdir (false, "local");
  merge_folders (here ("cp", "private"), "", here ("private"));
  merge_folders (here ("@gpuarray"), "_", here ("@gpuarray"));
  rmdir (here ("_networks"), "s");
  rmdir (here ("cp"), "s");
  rmdir (here ("cupyx"), "s");
endfunction

## Moves the files of each folder in PARENT whose name begins with START.
function merge_folders (parent, start, target)
  for subject = readdir (parent)(3:end)'
    folder = fullfile (parent, subject{1});
    if (isfolder (folder) && startsWith (subject{1}, start))
      for name = readdir (folder)(3:end)'
        rename (fullfile (folder, name{1}), fullfile (target, name{1}));
      endfor
      rmdir (folder);
    endif
  endfor
endfunction

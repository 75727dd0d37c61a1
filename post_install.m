## post_install (DESCRIPTION)
##
## pkg install calls this once it has copied inst/, and then puts each installed
## folder on the path to read its help.  The sources in cp/ would shadow Octave's
## own functions meanwhile.  The copies that are used are in private/cp/.

function post_install (description)
  confirm_recursive_rmdir (false, "local");
  rmdir (fullfile (description.dir, "cp"), "s");
endfunction

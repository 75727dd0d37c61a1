## YES = has_mpirun ()
##
## A test that starts several ranks begins
##   %!testif ; has_mpirun ()

function yes = has_mpirun ()
  yes = ! isempty (file_in_path (getenv ("PATH"), "mpirun"));
endfunction

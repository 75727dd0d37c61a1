## NAMES = swept_functions ()
##
## The public functions of the installed Octave that functions.txt says to call.

function names = swept_functions ()
  places = listed ("call");
  folders = places(endsWith (places, "/"));
  files = glob (strcat (__octave_config_info__ ("fcnfiledir"), "/", folders, "*.m"));
  built_ins = __builtins__ ();
  sources = regexprep ({__which__(built_ins{:}).file}, '.*/', "");
  names = [places(! endsWith (places, {"/", ".cc"}))(:); regexprep(files, '.*/|\.m$', "");
           built_ins(ismember (sources, places))(:)];
  names = setdiff (names(! strncmp (names, "__", 2)), listed ("omit"));
endfunction

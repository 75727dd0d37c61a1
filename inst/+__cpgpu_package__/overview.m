## TEXT = __cpgpu_package__.overview (NAME)
##
## What "help cpgpu", "help cp" and "help cupyx" show.  A file of such a name would hide the package's
## functions, so the handle asks this one when get_help_text finds nothing.

function text = overview (name)
  folder = __cpgpu_package__.folder ();
  text = get_help_text_from_file ([folder "/private/about_" name ".m"]);
  if (! strcmp (name, "cpgpu"))
    text = [text, listings(name, [folder "/private/" name], functions_in ([folder "/+" name]))];
  endif
endfunction

function text = listings (package, folder, names)
  names = [names, functions_in(folder)];
  text = "";
  if (! isempty (names))
    text = listing (package, names);
  endif
  for inner = readdir (folder)'
    if (isvarname (inner{1}))
      text = [text, listings([package "." inner{1}], [folder "/" inner{1}], {})];
    endif
  endfor
endfunction

function names = functions_in (folder)
  names = regexp (readdir (folder)', '^[A-Za-z]\w*(?=\.m$)', "match");
  names = [{}, names{:}];
endfunction

function text = listing (package, names)
  lines = regexp ([strjoin(sort (names), " ") " "], '\S.{0,75} ', "match");
  text = [sprintf("\n In %s:\n", package), sprintf("   %s\n", deblank (lines){:})];
endfunction

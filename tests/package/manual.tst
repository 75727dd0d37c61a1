## Runs the examples of README.md, of docs/, and of the help of every public name. One that is marked
## "not run" is skipped, as is one that "needs a GPU" or "needs MPI" if there is none. The mark is a comment: in help
## the example's first line, and in a page the line before it, which readers do not see.

%!function yes = can_run (code)
%!  code = strtrim (code);
%!  yes = ! startsWith (code, "## not run") && (canUseGPU () || ! startsWith (code, "## needs a GPU"));
%!  yes = yes && (! isempty (file_in_path (getenv ("PATH"), "mpirun")) || ! startsWith (code, "## needs MPI"));
%!endfunction

## Gives the failures of CHECK on each item, in an empty folder so that examples may write files.
%!function failures = failures_of (check, items)
%!  [failures, home, folder] = deal ("", pwd (), tempname ());
%!  mkdir (folder);
%!  cd (folder);
%!  unwind_protect
%!    for item = items(:)'
%!      try
%!        check (item{1});
%!      catch problem
%!        failures = [failures, item{1}, ": ", problem.message, "\n"];
%!      end_try_catch
%!    endfor
%!  unwind_protect_cleanup
%!    cd (home);
%!    confirm_recursive_rmdir (false, "local");
%!    [~] = rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction

## The blocks of a page share a workspace, in an Octave of their own. A page that loads a package
## which is not installed is skipped.
%!function check_page (page)
%!  text = regexprep (fileread (page), '<!-- ([^\n]*) -->\n( *```octave\n)', "$2## $1\n");
%!  blocks = regexp (text, '^ *```octave\n(.*?)^ *```', "tokens", "lineanchors");
%!  blocks = [{}, blocks{:}];
%!  blocks = blocks(cellfun (@can_run, blocks));
%!  packages = regexp (["", blocks{:}], 'pkg load (\w+)', "tokens");
%!  if (! isempty (blocks) && ! any (cellfun (@(name) isempty (pkg ("list", name{1})), packages)))
%!    in_new_octave (["1;\n", blocks{:}]);
%!  endif
%!endfunction

%!function names = public_names (folder, prefix)
%!  files = readdir (folder)';
%!  names = regexp (files, '^[A-Za-z]\w*(?=\.(m|oct|mex)$)', "match");
%!  names = cellfun (@(name) [prefix name], [{}, names{:}], "UniformOutput", false);
%!  ## The subpackages of cp are plain folders.
%!  packages = {'^\+[A-Za-z]', '^[a-z]+$'}{1 + strncmp(prefix, "cp.", 3)};
%!  for package = files(! cellfun ("isempty", regexp (files, packages)) & ! strcmp (files, "private"))
%!    inner = [prefix, strrep(package{1}, "+", ""), "."];
%!    names = [names, public_names(fullfile (folder, package{1}), inner)];
%!  endfor
%!endfunction

%!function run_alone (code__)
%!  evalc (code__);
%!endfunction

%!function check_help (name)
%!  text = get_help_text (name);
%!  assert (any (strfind (text, name)), "its help does not name it");
%!  example = regexp (text, '^( *)Examples?:\n((?:\1 +[^\n]*\n| *\n)+)', "tokens", "once", "lineanchors");
%!  assert (! isempty (example) && ! isempty (strtrim (example{end})), "its help has no example");
%!  if (can_run (example{end}))
%!    run_alone (example{end});
%!  endif
%!endfunction

%!testif ; fusion_is_on ()
%! pages = glob (fullfile (pwd (), {"README.md", "docs/*.md"}));
%! assert (! isempty (pages));
%! failures = failures_of (@check_page, pages);
%! assert (isempty (failures), "%s", failures);

%!testif ; fusion_is_on ()
%! package = fileparts (which ("__cpgpu__"));
%! names = unique ([public_names(package, ""), public_names([package "/private/cp"], "cp.")]);
%! assert (ismember ({"gpuarray", "gather", "cpgpu.stats", "cp.sum", "cp.cuda.Stream"}, names));
%! failures = failures_of (@check_help, names);
%! assert (isempty (failures), "%s", failures);

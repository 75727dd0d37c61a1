## docs/functions.md is what the package does today, and leaves out none of its functions.

%!function names = names_in (varargin)
%!  files = glob (fullfile (fileparts (which ("__cpgpu__")), varargin{:}));
%!  names = strrep (regexprep (files', '.*/(private|@gpuarray)/|\.m$', ""), "/", ".");
%!endfunction

%!testif ; fusion_is_on () && ! canUseGPU () && startsWith (version (), "7.3")
%! addpath (make_absolute_filename ("tests/table"));
%! [text, names] = function_table ();
%! changed = setxor (strsplit (text, "\n"), strsplit (fileread ("docs/functions.md"), "\n"));
%! assert (isempty (changed), "run make table; these lines differ:\n%s", strjoin (changed, "\n"));
%! public = [names_in("@gpuarray", "[a-z]*.m"), names_in("private", "cp", {"*.m", "[fl]*/*.m"})];
%! compute_on_no_array = strcat ("cp.", strsplit (strtrim (fileread ("tests/table/left_out.txt"))));
%! assert (strjoin (setdiff (public, [names, compute_on_no_array])), "");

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
%! public = [names_in("@gpuarray", "[a-z]*.m"), names_in("private", "cp", {"*.m", "[fl]*/*.m"}), ...
%!           names_in("private", "cupyx", {"*.m", "*/*/*.m", "*/*/*/*.m"})];
%! compute_on_no_array = strcat ("cp.", strsplit (strtrim (fileread ("tests/table/left_out.txt"))));
%! for file = glob ("tests/table/toolboxes/*.left_out")'
%!   compute_on_no_array = [compute_on_no_array, strsplit(strtrim (fileread (file{1})))];
%! endfor
%! assert (strjoin (setdiff (public, [names, compute_on_no_array])), "");

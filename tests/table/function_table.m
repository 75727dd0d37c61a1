## [TEXT, NAMES] = function_table ()
##
## The page docs/functions.md, and the functions on it.  Each call in calls.txt is
## made with each type, and the page says what became of it.  A section whose title
## speaks of "the NAME package" has that loaded.

function [text, names] = function_table ()
  previous = {cpgpu.fallback("allow"), warning()};
  restore = {onCleanup(@() cpgpu.fallback (previous{1})), onCleanup(@() warning (previous{2}))};
  warning ("off", "all");
  here = fileparts (mfilename ("fullpath"));
  [text, names] = deal (fileread ([here "/page.md"]), {});
  for section = table_calls ()
    package = regexp (section.title, 'the (\w+) package', "tokens", "once");
    cellfun (@(name) pkg ("load", name), package);
    names = [names, strtok(section.calls)];
    text = [text, "\n## ", section.title, "\n\n| call | on the device | falls back |\n|---|---|---|\n", ...
            cellfun(@row_for, sort (section.calls), "UniformOutput", false){:}];
    cellfun (@(name) pkg ("unload", name), package);
  endfor
  text = [text, what_is_lacking(here)];
endfunction

function text = what_is_lacking (folder)
  text = ["\n## What CuPy has and cpgpu lacks\n\n", ...
          "These are the functions and classes in CuPy's reference, outside `cupy.cuda` and `cupy.testing`.\n\n", ...
          "| module | here | lacking |\n|---|---|---|\n"];
  for section = strsplit (fileread ([folder "/cupy_names.txt"]), "\n= ")(2:end)
    [module, names] = strtok (section{1}, "\n");
    names = strsplit (strtrim (names), {" ", "\n"});
    present = ismember (names, names_in_package (regexprep (module, '^cupy\>', "cp")));
    text = [text, sprintf("| `%s` | %d of %d | %s |\n", module, nnz (present), numel (names),
                          strjoin (strcat ("`", names(! present), "`"), " "))];
  endfor
endfunction

function names = names_in_package (name)
  folders = {["/private/" strrep(name, ".", "/")], ["/+" strrep(name, ".", "/+")]};
  files = glob (strcat (fileparts (which ("__cpgpu__")), folders, "/*.m"));
  names = regexprep (files, '.*/|\.m$', "");
endfunction

function row = row_for (call)
  if (any (startsWith (call, {"cp.", "cupyx."})))
    types = {"float64", "float32", "float16", "complex", "integer", "bool"};
    makers = cellfun (@(dtype) @(x) cp.astype (cp.asarray (x), dtype),
                      [types(1:3), {"complex128", "int32", "bool"}], "UniformOutput", false);
  else
    types = {"double", "single", "complex", "integer", "logical", "sparse"};
    makers = cellfun (@(convert) @(x) gpuarray (convert (x)),
                      {@double, @single, @with_imaginary_part, @int32, @logical, @sparse},
                      "UniformOutput", false);
  endif
  fallbacks = cellfun (@(make) fallbacks_of (call, make), makers);
  assert (! all (isnan (fallbacks)), "function_table: %s is refused for every type", call);
  row = sprintf ("| `%s` | %s | %s |\n", call, listing (types, fallbacks == 0),
                 listing (types, fallbacks > 0));
endfunction

## A square matrix stays Hermitian.
function x = with_imaginary_part (x)
  if (issquare (x) && ! isscalar (x))
    x += 0.5i * (triu (x, 1) - tril (x, -1));
  else
    x += 0.5i;
  endif
endfunction

## NaN if the call is refused.
function count = fallbacks_of (call, make)
  [A, v, s] = deal (make ([4 1 0; 1 3 1; 0 1 2]), make ([1 2 4]), make (3));
  try
    evalc (["count = counted (@() " call ").fallbacks;"]);
  catch
    count = NaN;
  end_try_catch
endfunction

function text = listing (types, chosen)
  text = merge (all (chosen), "all", strjoin (types(chosen), ", "));
endfunction

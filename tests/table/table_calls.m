## SECTIONS = table_calls ()
##
## The sections of calls.txt and of the files in toolboxes/, each with its title and a cell of calls as code.

function sections = table_calls ()
  sections = struct ("title", {}, "calls", {});
  files = glob (fullfile (fileparts (mfilename ("fullpath")), {"calls.txt", "toolboxes/*.txt"}));
  text = strjoin (cellfun (@fileread, files', "UniformOutput", false), "\n");
  for section = strsplit (text, "\n= ")(2:end)
    [title, lines] = strtok (section{1}, "\n");
    prefix = merge (any (startsWith (title, {"cp", "cupyx"})), [title "."], "");
    calls = {};
    for line = regexp (lines, '([^\n]+) : ([^\n]+)', "tokens")
      calls = [calls, strcat(prefix, strsplit (line{1}{2}), {[" (" line{1}{1} ")"]})];
    endfor
    same = strcmp ({sections.title}, title);
    if (any (same))
      sections(same).calls = [sections(same).calls, calls];
    else
      sections(end+1) = struct ("title", title, "calls", {calls});
    endif
  endfor
endfunction

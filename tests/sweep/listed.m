## WORDS = listed (START)
##
## The other words of those lines of functions.txt that begin with START.

function words = listed (start)
  persistent text = fileread (fullfile (fileparts (mfilename ("fullpath")), "functions.txt"));
  lines = regexp (text, ['(?<=^' start ' )[^\n]*'], "match", "lineanchors");
  words = regexp (strjoin (lines), '\S+', "match");
endfunction

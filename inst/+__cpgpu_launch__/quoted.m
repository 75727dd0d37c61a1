## TEXT = __cpgpu_launch__.quoted (WORDS)
##
## The cell WORDS as a command for the shell, which expands nothing in it.

function text = quoted (words)
  text = strjoin (strcat ({"'"}, strrep (words, "'", "'\\''"), {"'"}), " ");
endfunction

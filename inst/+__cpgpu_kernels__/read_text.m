## The text of a source or PTX file, which is looked for on the load path too.

function [text, file] = read_text (who, name)
  file = tilde_expand (name);
  if (! isfile (file))
    file = file_in_loadpath (name);
  endif
  if (isempty (file))
    error ('%s: cannot find the file "%s"', who, name);
  endif
  file = make_absolute_filename (file);
  text = fileread (file);
  text = text(1:find (text != "\0", 1, "last"));
  if (isempty (text) || any (text == "\0"))
    error ('%s: "%s" is not CUDA C or PTX', who, name);
  endif
  text = __u8_validate__ (text);
endfunction

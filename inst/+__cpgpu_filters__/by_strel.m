## Y = __cpgpu_filters__.by_strel (NAME, IMAGE, SE, SHAPE)
##
## imerode or imdilate with a strel object.  The package erodes by the sequence
## that one stands for, and dilates by the whole.

function y = by_strel (name, x, se, varargin)
  parts = {se};
  if (strcmp (name, "imerode") && (numel (se) > 1 || ! all (getnhood (se)(:))))
    sequence = getsequence (se);
    if (numel (sequence) > 1)
      parts = arrayfun (@(k) subsref (sequence, substruct ("()", {k})), 1:numel (sequence),
                        "UniformOutput", false);
    endif
  endif
  shape = [varargin, {"same"}](1:max (end - 1, 1));
  y = x;
  try
    for part = parts
      y = __cpgpu__ ([name "_with_heights"], y, getnhood (part{1}), shape{:}, getheight (part{1}));
    endfor
  catch problem;
    ## The command has no host function to leave a call to.
    if (! strncmp (problem.message, name, numel (name)) || ! isempty (problem.identifier))
      rethrow (problem);
    endif
    y = __cpgpu_fallback__ (name, x, se, varargin{:});
  end_try_catch
endfunction

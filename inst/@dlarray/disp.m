## disp (X)
## TEXT = disp (X)
##
## Show the size, the labels and the elements of the dlarray X.
##
## Example:
##   disp (dlarray (single ([1 2; 3 4]), "CB"))

function text = disp (x)
  lengths = arrayfun (@num2str, size (x), "UniformOutput", false);
  if (isempty (x.labels))
    outline = strjoin (lengths, "x");
  else
    outline = strjoin (strcat (lengths, "(", num2cell (x.labels), ")"), " x ");
  endif
  shown = sprintf ("  %s %s %sdlarray\n\n%s", outline, underlyingType (x),
                   merge (x.is_gpuarray, "gpuarray ", ""), disp (extractdata (x)));
  if (nargout > 0)
    text = shown;
  else
    printf ("%s", shown);
  endif
endfunction

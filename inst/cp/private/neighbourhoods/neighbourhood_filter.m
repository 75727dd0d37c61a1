## Y = neighbourhood_filter (NAME, GIVEN)
##
## Run the command of cupyx.scipy.NAME on the arguments GIVEN.  Commands read no
## cells, so a list of modes becomes text with a comma after each, and a list of
## numbers becomes a vector with NaN for None.

function y = neighbourhood_filter (name, given)
  for k = find (cellfun ("isclass", given, "cell"))
    list = given{k};
    if (iscellstr (list))
      given{k} = sprintf ("%s,", list{:});
    elseif (all (cellfun ("isnumeric", list) & cellfun ("numel", list) <= 1))
      list(cellfun ("isempty", list)) = NaN;
      given{k} = cellfun (@(x) double (gather (x)), list(:).');
    endif
  endfor
  y = __cpgpu__ (name, given{:});
endfunction

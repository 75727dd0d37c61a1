## OPTIONS = __cpgpu_random__.options (CALLER, GIVEN, OPTIONS)
##
## The struct of defaults OPTIONS, with the name-value pairs of the cell GIVEN,
## gathered.  A name may be in any case.

function options = options (caller, given, options)
  names = fieldnames (options);
  for k = 1:2:numel (given)
    found = ischar (given{k}) & strcmpi (given(k), names);
    if (! any (found) || k == numel (given))
      error ("%s: expected pairs of a name and a value; the names are %s", caller,
             strjoin (names', ", "));
    endif
    options.(names{found}) = gather (given{k + 1});
  endfor
endfunction

## A text that is the same for calls that differ only in the elements of the arguments GIVEN.  It
## is "" if the SETTINGS, such as keywords, are not plain enough to tell.

function key = call_key (given, settings)
  key = "";
  if (all (cellfun ("isclass", settings, "double") | cellfun ("isclass", settings, "char")
           | cellfun ("isclass", settings, "logical")))
    facts = __cpgpu__ ("describe_arguments", given{:}, settings{:});
    key = [typecast([numel(given), facts(:)'], "char"), sprintf("%.17g,", settings{:})];
  endif
endfunction

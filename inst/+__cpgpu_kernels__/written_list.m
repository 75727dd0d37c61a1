## The parameter list of the kernel NAME as CODE has it, or [] unless it is written in one way only.
## Macros and typedefs are not expanded.

function list = written_list (code, name)
  code = regexprep (code, '//[^\n]*|/\*.*?\*/', " ");
  pattern = ['__global__[^;{}]{0,200}?\<' regexptranslate("escape", name) '\s*\(([^;{}]*)\)'];
  found = regexp (code, pattern, "tokens");
  found = unique (regexprep ([{}, found{:}], '\s+', " "));
  list = [];
  if (isscalar (found))
    list = found{1};
  endif
endfunction

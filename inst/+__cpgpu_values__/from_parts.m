## X = __cpgpu_values__.from_parts (PARTS)
##
## The inverse of __cpgpu_values__.to_parts.

function x = from_parts (parts)
  switch (parts{1})
    case "anonymous"
      x = __cpgpu_launch__.function_from (parts{2:3});
    case "local"
      x = __cpgpu_portable__ ("make_local", parts{2:end});
    case "map"
      [options, names, items] = parts{2:4};
      x = containers.Map (options{:});
      for k = 1:numel (names)
        x(names{k}) = items{k};
      endfor
    case "classdef"
      x = feval (parts{2}, parts{3}{:});
      for [value, name] = parts{4}
        x = builtin ("subsasgn", x, substruct (".", name), value);
      endfor
  endswitch
endfunction

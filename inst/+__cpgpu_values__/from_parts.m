## VALUE = __cpgpu_values__.from_parts (PARTS)
##
## Undo to_parts.

function value = from_parts (parts)
  if (isfield (parts, "text"))
    value = with_variables (parts);
  else
    value = containers.Map ("KeyType", parts.key_type, "ValueType", parts.value_type);
    for k = 1:numel (parts.keys)
      value(parts.keys{k}) = parts.values{k};
    endfor
  endif
endfunction

## The odd names leave every usual one free for what was captured.
function made__ = with_variables (parts__)
  for [value__, name__] = parts__.captured
    define (name__, value__);
  endfor
  made__ = eval (parts__.text);
endfunction

function define (name, value)
  assignin ("caller", name, value);
endfunction

## PARTS = __cpgpu_values__.to_parts (VALUE, CALLER)
##
## An anonymous function or a containers.Map as a struct, which can be sent to
## another rank with the device arrays that are in it.  from_parts undoes this.

function parts = to_parts (value, caller)
  if (is_function_handle (value))
    captured = functions (value).workspace{1};
    parts = struct ("text", func2str (value), "captured", captured);
  elseif (strcmp (class (value), "containers.Map"))
    parts = struct ("key_type", value.KeyType, "value_type", value.ValueType,
                    "keys", {keys(value)}, "values", {values(value)});
  else
    error ("cpgpu:spmd", "%s: a %s cannot be sent to another rank; send its data in a struct",
           caller, class (value));
  endif
endfunction

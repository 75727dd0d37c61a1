## PARTS = __cpgpu_values__.to_parts (X, CALLER)
##
## A function handle or a classdef object as a cell, which can go to another process.  Octave's
## "save" loses most of these.  The first item names the kind, and the others are any values.
## __cpgpu_values__.from_parts is the inverse.

function parts = to_parts (x, caller)
  if (is_function_handle (x))
    parts = function_parts (x);
  else
    parts = classdef_parts (x, caller);
  endif
endfunction

function parts = function_parts (f)
  about = functions (f);
  switch (about.type)
    case "anonymous"
      [text, captured] = __cpgpu_portable__ ("anonymous", f);
      parts = {"anonymous", text, captured};
    case {"scopedfunction", "nested"}
      parts = [{"local"}, __cpgpu_portable__("local", f)(:)'];
    otherwise
      parts = {"anonymous", ["@" about.function], struct()};
  endswitch
endfunction

## One is made again by its constructor, and then given its properties.
function parts = classdef_parts (x, caller)
  [name, given, settings] = deal (class (x), {}, struct ());
  switch (name)
    case "containers.Map"
      parts = {"map", {"KeyType", x.KeyType, "ValueType", x.ValueType}, keys(x), values(x)};
      return;
    case {"__cpgpu_objects__.sparse_matrix", "__cpgpu_objects__.linear_operator", ...
          "__cpgpu_objects__.polynomial"}
      order = {"state", "helpers", "serve", "coeffs", "variable"};
      warning ("off", "Octave:classdef-to-struct", "local");
      stored = builtin ("struct", x);
      given = cellfun (@(field) stored.(field), order(isfield (stored, order)),
                       "UniformOutput", false);
    otherwise
      for property = meta.class.fromName (name).PropertyList(:)'
        about = property{1};
        if (about.Constant || about.Dependent)
          continue;
        elseif (! (isequal (about.SetAccess, "public") && isequal (about.GetAccess, "public")))
          error ("cpgpu:spmd:argument",
                 ["%s: a value of class %s cannot go to another process, as not all its " ...
                  "properties are public; pass what it is made from"], caller, name);
        endif
        settings.(about.Name) = builtin ("subsref", x, substruct (".", about.Name));
      endfor
  endswitch
  parts = {"classdef", name, given, settings};
endfunction

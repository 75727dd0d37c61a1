## BUNDLE = __cpgpu_launch__.packed (VALUES)
##
## The cell VALUES as host arrays, cells and structs, which "save -binary" keeps exactly.  Left to
## itself, it would write device arrays as host ones, and lose most function handles.
## __cpgpu_launch__.unpacked is the inverse.

function bundle = packed (values)
  kinds = __cpgpu_portable__ ("kinds", values);
  places = find (! cellfun ("isempty", kinds(:)'));
  for k = places
    [kinds{k}, values{k}] = taken_apart (kinds{k}, values{k});
  endfor
  bundle = struct ("values", {values}, "places", places, "kinds", {kinds(places)});
endfunction

function [kind, parts] = taken_apart (kind, x)
  pack = @__cpgpu_launch__.packed;
  switch (kind)
    case {"gpuarray", "resident", "plain"}
      parts = gather (x);
    case "cp"
      parts = {cp.asnumpy(x), x.dtype, x.shape};
    case "cell"
      parts = pack (x);
    case "struct"
      parts = {pack(struct2cell (x)), fieldnames(x), size(x)};
    case "function"
      [kind, parts] = function_parts (x);
    case "object"
      if (isdlarray (x))
        [kind, parts] = deal ("dlarray", pack ({extractdata(x), dims(x)}));
      else
        [fields, name, parents] = __cpgpu_portable__ ("object", x);
        parts = pack ({fields, name, parents});
      endif
    case "classdef"
      [kind, parts] = classdef_parts (x);
    otherwise
      refuse (x, "");
  endswitch
endfunction

function [kind, parts] = function_parts (f)
  about = functions (f);
  switch (about.type)
    case "anonymous"
      [text, captured] = __cpgpu_portable__ ("anonymous", f);
      [kind, parts] = deal ("anonymous", __cpgpu_launch__.packed ({text, captured}));
    case {"scopedfunction", "nested"}
      [kind, parts] = deal ("local", __cpgpu_portable__ ("local", f));
    otherwise
      [kind, parts] = deal ("anonymous", __cpgpu_launch__.packed ({["@" about.function], struct()}));
  endswitch
endfunction

## Octave cannot save these.  One is made again by its constructor, and then given its properties.
function [kind, parts] = classdef_parts (x)
  [kind, name, given, settings] = deal ("classdef", class (x), {}, struct ());
  switch (name)
    case "containers.Map"
      given = {"KeyType", x.KeyType, "ValueType", x.ValueType};
      [kind, settings] = deal ("map", {keys(x), values(x)});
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
          refuse (x, ", as not all its properties are public");
        endif
        settings.(about.Name) = builtin ("subsref", x, substruct (".", about.Name));
      endfor
  endswitch
  parts = __cpgpu_launch__.packed ({name, given, settings});
endfunction

function refuse (x, why)
  error ("cpgpu:spmd:argument",
         "cpgpu.spmd: a value of class %s cannot go to another process%s; pass what it is made from",
         class (x), why);
endfunction

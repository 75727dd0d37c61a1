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
    case {"function", "classdef"}
      [kind, parts] = deal ("parts", pack (__cpgpu_values__.to_parts (x, "cpgpu.spmd")));
    case "object"
      if (isdlarray (x))
        [kind, parts] = deal ("dlarray", pack ({extractdata(x), dims(x)}));
      else
        [fields, name, parents] = __cpgpu_portable__ ("object", x);
        parts = pack ({fields, name, parents});
      endif
    otherwise
      error ("cpgpu:spmd:argument",
             "cpgpu.spmd: a value of class %s cannot go to another process; pass what it is made from",
             class (x));
  endswitch
endfunction

## CuPy's parameter strings, such as "raw T x, float32 y".  TYPE is a row of element_types, or 0
## for a placeholder, whose letter is in CUDA.

function parameters = parse_parameters (who, inputs, outputs)
  types = __cpgpu_kernels__.element_types ();
  parameters = struct ("name", {}, "cuda", {}, "type", {}, "raw", {}, "output", {});
  lists = {inputs, outputs};
  for side = find (! cellfun ("isempty", strtrim (lists)))
    for text = ostrsplit (lists{side}, ",")
      words = regexp (text{1}, '\S+', "match");
      if (numel (words) < 2 || ! all (ismember (words(1:end-2), {"raw", "_non_const"}))
          || isempty (regexp (words{end}, '^[A-Za-z_]\w*$', "once")))
        error ('%s: a parameter is "[raw] TYPE NAME", not "%s"', who, strtrim (text{1}));
      endif
      [cuda, name] = words{end-1:end};
      type = max ([0, find(strcmp (types.name, regexprep (cuda, '^bool_$', "bool")))]);
      if (type)
        cuda = types.cuda{type};
      elseif (! (isscalar (cuda) && isletter (cuda)))
        error ('%s: "%s" is no type; use one letter as a placeholder, or one of %s', who, cuda,
               strjoin (types.name', ", "));
      endif
      if (any (strcmp (name, [{"i"}, {parameters.name}])))
        error ('%s: the name "%s" is taken', who, name);
      endif
      parameters(end+1) = struct ("name", name, "cuda", cuda, "type", type, "output", side == 2,
                                  "raw", any (strcmp (words(1:end-2), "raw")));
    endfor
  endfor
endfunction

## [X, OUTPUT, HOW] = near_grey_options (NAME, X, GIVEN, TAKES_STRUCTURE)
##
## Read the arguments of an extremum filter, or of grey morphology, for near_grey.
## HOW.footprint is empty if the window is whole and flat.

function [x, output, how] = near_grey_options (name, x, given, takes_structure)
  structure = [];
  if (takes_structure)
    [shape, footprint, structure, output, mode, cval, origin, axes] = ...
      read_keywords (name, given, "size", [], "footprint", [], "structure", [], "output", "",
                     "mode", "reflect", "cval", 0, "origin", 0, "axes", []);
  else
    [shape, footprint, output, mode, cval, origin, axes] = ...
      read_keywords (name, given, "size", [], "footprint", [], "output", "", "mode", "reflect",
                     "cval", 0, "origin", 0, "axes", []);
  endif
  [x, output] = near_input (name, x, output, false);
  axes = near_axes (name, axes, x.ndim);
  if (! is_none (footprint))
    [footprint, shape] = near_array (name, "footprint", footprint);
    footprint = footprint != 0;
    if (! any (footprint))
      error ('%s: "footprint" must have a true element', name);
    endif
  endif
  if (! is_none (structure))
    [structure, own] = near_array (name, "structure", structure);
    if (isempty (footprint))
      [footprint, shape] = deal (true (size (structure)), own);
    endif
    if (! isequal (own, shape) || isempty (structure) || ! isreal (structure))
      error ('%s: "structure" must be real, not empty, and of the shape of "footprint"', name);
    endif
  elseif (isempty (footprint))
    if (is_none (shape))
      error ('%s: "size" or "footprint" must be given', name);
    endif
    shape = near_each (name, "size", shape, numel (axes));
  elseif (all (footprint) && numel (shape) == numel (axes))
    footprint = [];
  endif
  how = struct ("shape", shape, "footprint", footprint, "structure", structure, "mode", {mode},
                "cval", {cval}, "origin", {origin}, "axes", axes);
endfunction

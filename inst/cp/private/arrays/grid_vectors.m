## VECTORS = grid_vectors (CALLER, SLICES)
##
## The coordinates that each of the SLICES of cp.mgrid stands for, as a cell of
## vectors.

function vectors = grid_vectors (caller, slices)
  vectors = {};
  for slice = slices
    if (ischar (slice{1}))
      for text = ostrsplit (slice{1}, ",")
        vectors{end+1} = from_text (caller, text{1});
      endfor
    elseif (iscell (slice{1}))
      vectors{end+1} = from_bounds (caller, slice{1}, false);
    else
      v = slice{1};
      if (! isgpuarray (v) && isa (v, "double") && isreal (v) && all (isfinite (v) & v == fix (v)))
        v = cp.astype (v, "int64");
      endif
      vectors{end+1} = cp.ravel (with_rank (caller, v, 0, 1));
    endif
  endfor
endfunction

function v = from_text (caller, text)
  words = strtrim (ostrsplit (text, ":"));
  bounds = num2cell (str2double (words));
  is_absent = cellfun ("isempty", words) | strcmp (words, "None");
  if (numel (words) < 2 || any (isnan ([bounds{! is_absent}])))
    error ('%s: "%s" is not a slice such as "0:5" or "-1:1:9j"', full_name_of (caller), text);
  endif
  bounds(is_absent) = {[]};
  if (numel (words) == 3 && strcmp (words{3}, "0j"))
    bounds{3} = complex (0, 0);
  endif
  v = from_bounds (caller, bounds, any (text == "."));
endfunction

function v = from_bounds (caller, bounds, is_floating)
  if (numel (bounds) < 2 || numel (bounds) > 3 || is_none (bounds{2}))
    error ("%s: a slice is a start, a stop and perhaps a step", full_name_of (caller));
  endif
  bounds(end+1:3) = {[]};
  is_absent = cellfun (@is_none, bounds);
  bounds(is_absent) = {0, [], 1}(is_absent);
  [start, stop, step] = bounds{:};
  if (iscomplex (step))
    v = cp.linspace (start, stop, fix (abs (gather (step))));
  else
    v = cp.arange (start, stop, step, "dtype", merge (is_floating, "float64", ""));
  endif
endfunction

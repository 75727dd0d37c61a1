## [A, AXIS, DESCENDING] = sort_options (CALLER, A, OPTIONS)
##
## The arguments of cp.sort and cp.argsort.  Every kind of sort is the stable one.

function [a, axis, descending] = sort_options (caller, a, options)
  [axis, kind, ~, descending, fields] = read_keywords (caller, options, "axis", -1,
    "kind", "stable", "stable", true, "descending", false, "order", []);
  refuse_fields (caller, fields);
  if (! (isempty (kind) || any (strcmp (kind, {"stable", "quicksort", "mergesort", "heapsort"}))))
    error ('%s: "kind" must be "stable", "quicksort", "mergesort" or "heapsort"',
           full_name_of (caller));
  endif
  if (strcmp (caller, "sort") && ! is_none (axis))
    a = with_rank (caller, a, 1);
  endif
  [a, axis] = one_axis (caller, a, axis);
  descending = whole_numbers (caller, '"descending"', descending, 0, 1) != 0;
endfunction

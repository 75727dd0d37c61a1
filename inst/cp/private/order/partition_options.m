## [A, AXIS] = partition_options (CALLER, A, KTH, OPTIONS)
##
## Check the arguments of cp.partition and cp.argpartition, which then sort.

function [a, axis] = partition_options (caller, a, kth, options)
  [axis, ~, fields] = read_keywords (caller, options, "axis", -1, "kind", "introselect",
                                     "order", []);
  refuse_fields (caller, fields);
  [a, axis] = one_axis (caller, a, axis);
  kth = whole_numbers (caller, "KTH", kth);
  n = a.shape(axis + 1);
  if (a.size > 0 && any (kth < -n | kth >= n))
    error ("%s: KTH is out of bounds for a length of %d", full_name_of (caller), n);
  endif
endfunction

## [A, AXIS, TURN] = partition_options (CALLER, A, KTH, OPTIONS)
##
## Check the arguments of cp.partition and cp.argpartition, which then sort.  TURN
## reverses the order of the values if that is asked for, but leaves NaN last.

function [a, axis, turn] = partition_options (caller, a, kth, options)
  [axis, ~, fields, descending] = read_keywords (caller, options, "axis", -1, "kind", "introselect",
                                                 "order", [], "descending", false);
  refuse_fields (caller, fields);
  [a, axis] = one_axis (caller, a, axis);
  kth = whole_numbers (caller, "KTH", kth);
  n = a.shape(axis + 1);
  if (a.size > 0 && any (kth < -n | kth >= n))
    error ("%s: KTH is out of bounds for a length of %d", full_name_of (caller), n);
  endif
  turn = @(x) x;
  if (whole_numbers (caller, '"descending"', descending, 0, 1))
    turn = {@not, @uminus}{1 + isfloat (a)};
  endif
endfunction

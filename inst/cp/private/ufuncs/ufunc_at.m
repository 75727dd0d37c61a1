## B = ufunc_at (NAME, A, INDICES, VALUES)
##
## cp.NAME.at, which gives the new array.

function b = ufunc_at (name, a, indices, values)
  arity = __cpgpu_package__.ufunc_arity (name);
  if (nargin != arity + 2)
    error ("cp.%s.at: takes an array and indices%s", name, merge (arity > 1, ", and values", ""));
  elseif (! iscell (indices))
    indices = {indices};
  endif
  a = cp.asarray (a);
  traits = ufunc_traits (name);
  operands = {};
  if (arity > 1)
    operands = {as_operand(values)};
  endif
  dtype = traits.apply (cp.zeros (0, a.dtype), cellfun (@(x) cp.zeros (0, x.dtype), operands,
                                                        "UniformOutput", false){:}).dtype;
  ## Values may be combined first if the array's dtype then rounds, or wraps, to the same effect.
  is_arithmetic = any (strcmp (name, {"add", "subtract", "multiply"}));
  kind_of = @(name) strrep (name(1), "u", "i");
  keeps_kind = is_arithmetic && ! islogical (a) && kind_of (dtype) == kind_of (a.dtype);
  regroups = arity > 1 && (keeps_kind || (traits.is_associative && strcmp (dtype, a.dtype)));
  if (regroups && any (strcmp (name, {"add", "subtract"})))
    values = cp.astype (operands{1}, a.dtype);
    b = cp.scatter_add (a, indices, merge (name(1) == "a", @(x) x, @(x) -x) (values));
    return;
  endif

  places = cp.reshape (iota (a.size), a.shape, "order", "F")(indices{:});
  operands = cellfun (@(x) cp.ravel (cp.broadcast_to (x, places.shape)), operands,
                      "UniformOutput", false);
  places = cp.ravel (places);
  b = cp.ravel (a, "order", "F");
  if (places.size == 0)
    b = a;
    return;
  endif
  sizes = group_sums (places, a.size);
  if (regroups)
    joint = combined_groups (name, cp.astype (operands{1}, a.dtype)(":, None"), places, a.size);
    b = cp.where (sizes > 0, traits.apply (b, joint(":, 0")), b);
  else
    b = in_rounds (traits.apply, b, places, sizes, operands);
  endif
  b = cp.reshape (b, a.shape, "order", "F");
endfunction

## Round K applies the Kth mention of each place.
function b = in_rounds (apply, b, places, sizes, operands)
  order = cp.argsort (places);
  starts = cp.cumsum (sizes) - sizes;
  for k = 0:double (gather (cp.max (sizes))) - 1
    named = cp.flatnonzero (sizes > k);
    mentions = order(starts(named) + k);
    b(named) = apply (b(named), cellfun (@(x) x(mentions), operands, "UniformOutput", false){:});
  endfor
endfunction

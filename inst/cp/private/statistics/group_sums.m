## SUMS = group_sums (GROUPS, COUNT, VALUES)
##
## The sum, in their dtype, of the VALUES in each of COUNT groups, or with no
## VALUES the int64 sizes.  GROUPS has the shape of VALUES, and is from 0 to COUNT - 1.

function sums = group_sums (groups, count, values)
  labels = __cpgpu_plain__ (groups);
  total = @(x) __cpgpu__ ("reduce_groups_from_0", labels, count, "sum", x(:), 1);
  if (nargin < 3)
    sums = __cpgpu_numpy__ (__cpgpu__ ("count_groups_from_0", labels, count), count, "int64");
  elseif (isfloat (values))
    sums = __cpgpu_numpy__ (total (__cpgpu_plain__ (values)), count, values.dtype);
  else
    sums = 0;
    for limb = fliplr (limbs_of (values))
      sums = 65536 .* sums + __cpgpu_numpy__ (total (limb{1}), count, "int64");
    endfor
    sums = cp.astype (sums, values.dtype);
  endif
endfunction

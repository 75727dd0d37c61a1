## The principal square root of a finite A, by the iteration of Denman and Beavers,
## or [] unless its residual is near the Schur method's.  An eigenvalue that
## is zero, or within rounding of the negative axis, gives [].

function root = principal_root (a)
  if (isa (a, "single"))
    ## The iteration loses digits near the branch cut, and singles have none to spare.
    root = iterated (a, 16 * sqrt (rows (a)));
    if (isempty (root))
      root = single (iterated (double (a), 2 ^ 29));
    endif
  else
    root = iterated (a, 32 * rows (a));
  endif
endfunction

## The residual is at most ROUNDINGS of A.
function root = iterated (a, roundings)
  [n, precision] = deal (rows (a), eps (underlyingType (a)));
  identity = eye (n, "like", real (a));
  size_of = @(x) norm (x, "fro");
  unit = 2 ^ round (log2 (gather (size_of (a)) / sqrt (n)) / 2);
  a = a / unit / unit;
  [y, z, z_inverse] = deal (a, identity, identity);
  [root, change, singular] = deal ([], Inf, false);
  ## Each step doubles the angle of an eigenvalue from the negative axis.
  for step = 1:8 - log2 (precision) / 3
    if (step > 1)
      [z_inverse, singular] = __cpgpu__ ("try_solve", z, identity);
    endif
    [y_inverse, y_singular] = __cpgpu__ ("try_solve", y, identity);
    if (singular || y_singular)
      return;
    endif
    ## Scaling shortens the start, and would slow the end.
    weight = 1;
    if (change > 0.01)
      weight = abs (size_of (y_inverse) / size_of (y) * size_of (z_inverse) / size_of (z)) ^ 0.25;
    endif
    next = (weight * y + z_inverse / weight) / 2;
    z = (weight * z + y_inverse / weight) / 2;
    change = gather (size_of (next - y) / size_of (next));
    y = next;
    if (change < sqrt (precision) && size_of (y * y - a) <= roundings * precision * size_of (a))
      root = unit * y;
      return;
    endif
  endfor
endfunction

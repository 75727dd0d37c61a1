## K = checked_places (CALLER, INDICES, N, MODE)
##
## INDICES into a length of N as int64 numbers from 0 to N - 1.  MODE is "raise",
## "wrap" or "clip", or "strict", which also refuses negative ones.

function k = checked_places (caller, indices, n, mode)
  k = as_indices (caller, "the indices", indices);
  if (n == 0 && k.size > 0)
    error ("%s: cannot index an axis of length 0", full_name_of (caller));
  elseif (strcmp (mode, "clip"))
    k = cp.clip (k, 0, max (n - 1, 0));
    return;
  elseif (! strcmp (mode, "wrap"))
    least = merge (strcmp (mode, "strict"), 0, -n);
    seen = merge (isgpuarray (indices), {k}, {indices}){1};
    outside = seen < least | seen >= n;
    if (isgpuarray (outside))
      outside = gather (cp.any (outside));
    endif
    if (any (outside(:)))
      error ("%s: an index is out of bounds for a length of %d", full_name_of (caller), n);
    endif
  endif
  k = cp.remainder (k, max (n, 1));
endfunction

## assert_everywhere (CALLER, HOLDS, A, B, CLAIM, MESSAGE, IS_STRICT)
##
## The assertions of cp.testing: raise unless HOLDS (A, B) for every element.  One
## of the two may be a scalar, unless IS_STRICT, which also compares dtypes.

function assert_everywhere (caller, holds, a, b, claim, message, is_strict)
  [a, b] = deal (cp.asarray (a), cp.asarray (b));
  if (! (isequal (a.shape, b.shape) || (! is_strict && min (a.ndim, b.ndim) == 0)))
    fault = sprintf ("the shapes %s and %s differ", tuple_text (a.shape), tuple_text (b.shape));
  elseif (is_strict && ! strcmp (a.dtype, b.dtype))
    fault = sprintf ("the dtypes %s and %s differ", a.dtype, b.dtype);
  else
    [a, b] = cp.broadcast_arrays (a, b);
    wrong = cp.flatnonzero (! holds (a, b));
    if (wrong.size == 0)
      return;
    endif
    shown = @(x) cp.array_str (cp.ravel (x)(wrong(0)));
    fault = sprintf ("%d of %d elements are not %s; the first, at %d in C order, are %s and %s",
                     wrong.size, a.size, claim, gather (wrong(0)), shown (a), shown (b));
  endif
  error ("cpgpu:assertion", "cp.testing.%s: %s", caller, strtrim ([fault, "\n", message]));
endfunction

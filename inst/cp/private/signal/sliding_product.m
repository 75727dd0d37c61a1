## C = sliding_product (CALLER, A, V, MODE)
##
## cp.convolve and cp.correlate.

function c = sliding_product (caller, a, v, mode)
  a = cp.ravel (with_rank (caller, as_operand (a), 0, 1));
  v = cp.ravel (with_rank (caller, as_operand (v), 0, 1));
  if (a.size == 0 || v.size == 0)
    error ("cp.%s: neither vector may be empty", caller);
  endif
  dtype = cp.result_type (a, v);
  a = cp.astype (a, dtype);
  v = cp.astype (v, dtype);
  correlates = strcmp (caller, "correlate");
  if (correlates)
    v = cp.astype (cp.conj (v("::-1")), dtype);
  endif
  swapped = v.size > a.size;
  if (swapped)
    [a, v] = deal (v, a);
  endif
  switch (mode)
    case "full"
      kept = ":";
    case "same"
      first = floor ((v.size - ! (correlates && swapped)) / 2);
      kept = cp.slice (first, first + a.size);
    case "valid"
      kept = ":";
    otherwise
      error ('cp.%s: "mode" must be "full", "same" or "valid"', caller);
  endswitch

  if (isfloat (a))
    c = slide (__cpgpu_plain__ (a), __cpgpu_plain__ (v), mode, dtype);
  else
    c = wrapped_products (a, v, @(x, y) slide (x, y, mode, "int64"));
  endif
  c = cp.astype (c(kept), dtype);
endfunction

function c = slide (a, v, mode, dtype)
  c = conv2 (a, v, strrep (mode, "same", "full"));
  c = __cpgpu_numpy__ (c, numel (c), dtype);
endfunction

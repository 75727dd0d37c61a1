## The host value whose bytes are X as TYPE, a row of element_types.  Floating types round; any
## other change of value is refused.

function value = as_value (who, what, x, type)
  persistent types = __cpgpu_kernels__.element_types ();
  if (isobject (x))
    x = gather (x);
  endif
  x = x(:);
  name = types.name{type};
  if (name(1) == "c")
    value = feval (types.class{type}, x);
    value = [real(value(:)), imag(value(:))].';
    return;
  endif
  valid = isreal (x) && (name(1) == "f" || ! any (isnan (x(:))));
  if (valid)
    value = feval (types.class{type}, x);
    valid = name(1) == "f" || all (value(:) == x(:));
  endif
  if (! valid)
    error ("%s: %s is %s, which %s cannot hold", who, what, num2str (x(1:min (end, 4))(:).'), name);
  elseif (strcmp (name, "float16"))
    value = half_bits (double (x));
  endif
endfunction

function bits = half_bits (x)
  [~, exponent] = log2 (max (abs (x), 2^-14));
  bits = (exponent + 13) * 1024 + roundb (abs (x) .* 2 .^ (11 - exponent));
  bits = uint16 (merge (isnan (x), 32256, min (bits, 31744)) + 32768 * (signbit (x) != 0));
endfunction

## C = wrapped_products (A, V, PRODUCT)
##
## Sums of products of the integer or bool arrays A and V, of one dtype, as an int64
## array whose low bits are exact.  PRODUCT forms them for two plain double arrays,
## and gives an int64 array.

function c = wrapped_products (a, v, product)
  [a, v] = deal (limbs_of (a), limbs_of (v));
  c = 0;
  for place = numel (a):-1:1
    c = 65536 .* c;
    for k = 1:place
      c = c + product (a{k}, v{place + 1 - k});
    endfor
  endfor
endfunction

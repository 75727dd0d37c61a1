## N = smooth_length (LEAST, FACTORS)
##
## The least number from LEAST on that is a product of 2s and of these odd FACTORS.

function n = smooth_length (least, factors)
  odd = 1;
  for factor = factors
    odd = odd * factor .^ (0:ceil (log (least) / log (factor)));
    odd = odd(odd < 2 * least)(:);
  endfor
  ## The quotient may have rounded down to a power of two.
  n = odd .* 2 .^ max (ceil (log2 (least ./ odd)), 0);
  n = min (n .* (1 + (n < least)));
endfunction

## SEED = random_seed (CALLER, GIVEN)
##
## A seed as one uint64, or [] for an unpredictable one.  A vector is hashed, as
## CuPy's RandomState hashes an array: doubles count as int64.

function seed = random_seed (caller, given)
  if (is_none (given))
    seed = [];
    return;
  endif
  seed = gather (given);
  if (! ((isnumeric (seed) || islogical (seed)) && isreal (seed) && isvector (seed)
         && ! isempty (seed) && all (uint64 (full (seed)) == seed)))
    error ("%s: the seed must be a whole number from 0 to 2^64 - 1, or a vector of them",
           regexprep (caller, '^random', "cp.random"));
  elseif (isscalar (seed))
    seed = uint64 (full (seed));
  else
    if (! isinteger (seed))
      seed = uint64 (full (seed));
    endif
    digits = hash ("md5", char (typecast (seed(:).', "uint8")));
    seed = bitshift (uint64 (hex2dec (digits(1:8))), 32) + uint64 (hex2dec (digits(9:16)));
  endif
endfunction

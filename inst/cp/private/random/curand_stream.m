## STREAM = curand_stream (CALLER, METHOD, SEED)
##
## A new stream on one of cuRAND's generators, given by name or by number.

function stream = curand_stream (caller, method, seed)
  names = {"DEFAULT", "XORWOW", "MRG32K3A", "MTGP32", "MT19937", "PHILOX4_32_10"};
  numbers = [100, 101, 121, 141, 142, 161];
  if (is_none (method))
    method = numbers(1);
  elseif (ischar (method))
    method = numbers(strcmpi (method, names));
  endif
  if (! (isnumeric (method) && isscalar (method) && any (method == numbers)))
    error ('cp.%s: "method" must be one of "%s"', caller, strjoin (names(2:end), '", "'));
  endif
  stream = __cpgpu__ ("new_curand_stream", ["cp.", caller], method, random_seed (caller, seed));
endfunction

## F = sample_frequencies (CALLER, N, OPTIONS, HALF)
##
## The function fftfreq, or for the HALF spectrum rfftfreq.

function f = sample_frequencies (caller, n, options, half)
  [spacing, dtype] = read_keywords (caller, options, "d", 1, "dtype", "float64");
  n = whole_numbers (caller, "N", n, 1, 1);
  spacing = gather (spacing);
  if (! (isnumeric (spacing) && isreal (spacing) && isscalar (spacing) && spacing != 0))
    error ('%s: "d" must be a real number other than 0', full_name_of (caller));
  elseif (dtype(1) != "f")
    error ('%s: "dtype" must be a real floating type', full_name_of (caller));
  endif
  if (half)
    k = gpuarray (0):floor (n / 2);
  else
    k = gpuarray (0):n - 1;
    k -= n * (k >= n / 2);
  endif
  f = __cpgpu_numpy__ (k * (1 / (n * double (spacing))), numel (k), dtype);
endfunction

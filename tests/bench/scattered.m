function x = scattered (dims, seed)
  ## The values of spread, made on the device.
  m = 67108859;
  k = mod (gpuarray (1:prod (dims))' * 40503 + seed * 7919, m);
  k = mod (k .* k + seed, m);
  x = reshape (mod (k .* k, m) / m, [dims 1]);
endfunction

function [work, inputs] = kmeans_fit_cp (small)
  ## kmeans_fit under NumPy's rules.
  inputs = {spread([merge(small, 2^11, 2^20), 32], 1)};
  work = @fit;
endfunction

function C = fit (X)
  k = 16;
  X = cp.asarray (X);
  C = X(cp.slice (k));
  for step = 1:10
    D = (X .* X).sum (1)(":, None") - 2 * (X * C.T) + (C .* C).sum (1);
    member = (D.argmin (1)(":, None") == cp.asarray (0:k-1, "int64")).astype (X.dtype);
    C = (member.T * X) ./ cp.maximum (member.sum (0)(":, None"), 1);
  endfor
  C = gpuarray (C);
endfunction

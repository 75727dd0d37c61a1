## Y = detrended (X, DEGREE)
##
## The gpuarray X less the constant, of DEGREE 0, or the line, of DEGREE 1, that fits
## each column best.

function x = detrended (x, degree)
  n = rows (x);
  x = x - sum (x, 1) / n;
  if (degree == 1 && n > 1)
    t = (gpuarray (1 - n:2:n - 1) / sqrt (n * (n ^ 2 - 1) / 3)).';
    if (isa (x, "single"))
      t = single (t);
    endif
    x = x - t .* sum (t .* x, 1);
  endif
endfunction

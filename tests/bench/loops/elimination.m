function [work, inputs] = elimination (small)
  ## Gauss-Jordan inversion, a row at a time.
  n = merge (small, 10, 64);
  work = @invert;
  inputs = {[spread([n n], 1) + n * eye(n), eye(n)]};
endfunction

function inverse = invert (M)
  n = rows (M);
  for k = 1:n
    M(k,:) /= M(k,k);
    for i = 1:n
      if (i == k)
        continue;
      endif
      M(i,k:end) -= M(i,k) * M(k,k:end);
    endfor
  endfor
  inverse = abs (M(:,n+1:end));
endfunction

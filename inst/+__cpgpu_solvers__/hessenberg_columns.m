## Read the coefficients of successive steps of Arnoldi's method.  PARTS has a column
## from orthonormalize for each.

function H = hessenberg_columns (parts)
  most = 64;
  last = numel (parts{1,end});
  H = zeros (last + 1, columns (parts));
  for from = 1:most:columns (parts)
    batch = from:min (from + most - 1, columns (parts));
    numbers = __cpgpu__ ("collect", parts{:,batch});
    at = 0;
    for j = batch
      k = last - columns (parts) + j;
      H(1:k+1,j) = [numbers(at+1:at+k) + numbers(at+k+1:at+2*k); numbers(at+2*k+1)];
      at += 2 * k + 1;
    endfor
  endfor
endfunction

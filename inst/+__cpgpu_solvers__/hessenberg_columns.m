## Read the coefficients of successive steps of Arnoldi's method.  PARTS has a column
## from orthonormalize for each.  A step IS_CLOSED if it found no new direction: what
## the first pass left was mostly in the space too.

function [H, is_closed] = hessenberg_columns (parts)
  most = 64;
  last = numel (parts{1,end});
  H = zeros (last + 1, columns (parts));
  is_closed = false (1, columns (parts));
  for from = 1:most:columns (parts)
    batch = from:min (from + most - 1, columns (parts));
    numbers = __cpgpu__ ("collect", parts{:,batch});
    at = 0;
    for j = batch
      k = last - columns (parts) + j;
      second = numbers(at+k+1:at+2*k);
      H(1:k+1,j) = [numbers(at+1:at+k) + second; numbers(at+2*k+1)];
      is_closed(j) = real (H(k+1,j)) <= norm (second);
      at += 2 * k + 1;
    endfor
  endfor
endfunction

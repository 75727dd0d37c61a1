## [V, H] = arnoldi_steps (V, FIRST, LAST, APPLY, WEIGH)
##
## Extend the orthonormal columns 1 to FIRST of V to column LAST + 1, by the
## operator APPLY, with one wait.  H has the columns FIRST to LAST of the Hessenberg
## matrix.  If WEIGH is not empty, it multiplies by the matrix of the inner product.
##
## Two passes of classical Gram-Schmidt are as accurate as the modified method, and
## take four products however wide the basis is.

function [V, H] = arnoldi_steps (V, first, last, apply, weigh = [])
  news = cell (3, last - first + 1);
  plain = isempty (weigh);
  least = realmin (underlyingType (V));
  v = V(:,first);
  for k = first:last
    w = apply (v);
    basis = V(:,1:k);
    for pass = 1:2
      if (plain)
        shares = basis' * w;
      else
        shares = basis' * weigh (w);
      endif
      w -= basis * shares;
      news{pass,k-first+1} = shares;
    endfor
    if (plain)
      extent = norm (w);
    else
      extent = sqrt (max (real (w' * weigh (w)), 0));
    endif
    news{3,k-first+1} = extent;
    v = w / max (extent, least);
    basis = [];
    V(:,k+1) = v;
  endfor

  H = zeros (last + 1, columns (news));
  most = 64;
  for from = 1:most:columns (news)
    batch = from:min (from + most - 1, columns (news));
    numbers = __cpgpu__ ("collect", news{:,batch});
    at = 0;
    for j = batch
      k = first + j - 1;
      H(1:k+1,j) = [numbers(at+1:at+k) + numbers(at+k+1:at+2*k); numbers(at+2*k+1)];
      at += 2 * k + 1;
    endfor
  endfor
endfunction

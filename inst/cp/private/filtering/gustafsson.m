## Y = gustafsson (B, A, X, REACH)
##
## Filter the lines X both ways, from the two initial states for which it matters least
## which way is first (Gustafsson, 1996).  A state is taken to have no effect after REACH
## steps, unless that is empty.

function y = gustafsson (b, a, x, reach)
  order = max (numel (b), numel (a)) - 1;
  forward = @(v) __cpgpu__ ("filter_lines", b, a, v, [], 1);
  backward = @(v) flipud (forward (flipud (v)));
  [inner, n, outer] = size (x);
  x = reshape (permute (x, [2 1 3]), n, []);
  y = backward (forward (x));
  if (order > 0 && ! isempty (x))
    is_split = ! isempty (reach) && n > 2 * reach;
    m = merge (is_split, reach, n);
    ## What each number of the first state adds to one pass and to both; the last state is alike.
    once = __cpgpu__ ("filter_lines", b, a, zeros (m, order, "gpuarray"), full (eye (order)), 1);
    twice = backward (once);
    join = merge (is_split, @blkdiag, @horzcat);
    effects = join (twice - once, flipud (once - twice));
    gap = forward (backward (x)) - y;
    if (is_split)
      gap = [gap(1:m, :); gap(n - m + 1:n, :)];
    endif
    change = join (twice, flipud (once)) * least_squares (effects, gap);
    if (is_split)
      y = [y(1:m, :) + change(1:m, :); y(m + 1:n - m, :); y(n - m + 1:n, :) + change(m + 1:end, :)];
    else
      y += change;
    endif
  endif
  y = permute (reshape (y, n, inner, outer), [2 1 3]);
endfunction

## The solution of least norm.
function x = least_squares (A, b)
  [U, S, V] = svd (A, "econ");
  s = diag (S);
  is_kept = s > eps (underlyingType (s)) * max (s);
  x = V * ((U' * b) .* (is_kept ./ (s + ! is_kept)));
endfunction

## Building and changing sparse matrices.

%!shared S, Z, L, odd, row, column
%! S = sparse ([1 0 -2; 0 0 3; 4 0 0.5]);
%! Z = sparse ([0 1i 2; 0 0 -3+1i; 0 0 1]);
%! L = S > 0;
%! odd = sparse ([NaN 0 Inf; 0 -Inf 0; 0 0 1]);
%! [row, column] = deal (sparse ([0 2 0 -1]), sparse ([0; 2; 1]));

%!function as_host (f, inputs, varargin)
%!  assert_as_host (f, inputs, "types", "keep", "signed_zeros", false, varargin{:});
%!endfunction

## Every choice of one item from each cell.
%!function calls = combined (varargin)
%!  calls = {{}};
%!  for items = varargin
%!    [i, j] = ndgrid (1:numel (calls), 1:numel (items{1}));
%!    calls = arrayfun (@(i, j) [calls{i}, items{1}(j)], i(:)', j(:)', "UniformOutput", false);
%!  endfor
%!endfunction

%!function x = written (x, value, varargin)
%!  x(varargin{:}) = value;
%!endfunction

%!function x = deleted (x, varargin)
%!  x(varargin{:}) = [];
%!endfunction

%!test
%! as_host (@written, combined ({S, Z, L}, {0, 7, true, 2i, sparse(3)}, {2, 5, [1 3]}, {1, ":"}), "device", 1);
%! as_host (@written, combined ({S, Z}, {[1 2; 0 4], sparse([0 1i; 0 0]), eye(2), single(2)},
%!                              {[3 1], [2 2], 1:2, logical([1 0 1])}, {[1 1], [4 2]}));
%! as_host (@written, combined ({S}, {[1 0 3], [1; 0; 3], [1 2]}, {":", 2}, {":", 2}), "device", [1 2]);
%! as_host (@written, combined ({S, row, column}, {0, [5 0], 1:3}, {[1 2], [2 2], [6 1], [], 0}));
%! as_host (@written, combined ({S}, {0, 1:4, sparse([0; 1; 0; 2])}, {L, full(L)}));
%! as_host (@written, {{S, Z, ":"}, {S, 0, ":"}, {odd, NaN, 2, 2}, {L, NaN, 1}, {S, int8(1), 1}, ...
%!                     {sparse(0, 0), 1, 3}, {sparse(0, 0), [1 2], 2, ":"}, {Z, 0, 1:2, 2:3}, ...
%!                     {full(S), 9, L}});

%!test
%! A = gpuarray (S);
%! kept = A;
%! A(2,:) += 1;
%! s.A = A;
%! s.A(A < 0) = 0;
%! assert (gather (kept), S);
%! assert (gather (s.A), max (S + sparse ([0; 1; 0] * [1 1 1]), 0));

## Neither a mask nor a line is made full.
%!test
%! A = gpuarray (sparse ([1 2^24], [1 2^24], [1 -1]));
%! A(A < 0) = 5;
%! A(:,1) = 0;
%! A(3,:) = A(end,:);
%! [i, j] = find (A);
%! assert (gather ([i, j]), [3, 2^24; 2^24, 2^24]);
%! assert (gather (nonzeros (A(A > 0))), [5; 5]);

%!test
%! places = {2, [3 1 3], [], logical([1 0 1]), 1:3, 4, 0};
%! as_host (@deleted, [combined({S, L}, places, {":"}), combined({Z}, {":"}, [places, {":"}]), {{S, 1, 2}}]);
%! as_host (@deleted, combined ({column}, {2, [3 1], 4}));
%! ## Octave itself misplaces the elements that follow.
%! assert (gather (deleted (gpuarray (row), 2)), sparse ([0 0 -1]));

%!test
%! as_host (@(x, i) x(i), combined ({S, row, column, sparse(2)},
%!                                  {[], zeros(1, 0), true, false, logical([1 0 1]), L, sparse([1 1])}));
%! as_host (@(x, i, j) x(i,j), combined ({S, full(S)}, {column > 0, []}, {":", sparse(2)}));
%! as_host (@resize, combined ({S, L}, {0, 2, 5}, {1, 4}), "device", 1);
%! as_host (@(x) {[x, []], [[]; x], [x; sparse(0, 0)]}, {S, L, sparse(0, 0)});

%!test
%! factors = {S, Z, L, odd, row, sparse(0, 2)};
%! as_host (@kron, [combined(factors, {Z, column, [1 0; NaN 2], eye(2), single(2)}), ...
%!                  combined({[1 2], eye(2), int8(1)}, {L}), {{[1 2], [3; 4], S, 2}}], "each", true);
%! as_host (@mpower, combined ({S, Z, L, sparse(2, 2), row}, {0, 1, 2, 3, 6}));

%!test
%! wide = sparse ([1 0 2 5; 0 3 4 6]);
%! matrices = {S, Z, L, odd, wide, wide', full(wide), single(full (S))};
%! as_host (@spdiags, matrices, "outputs", 2);
%! as_host (@spdiags, combined (matrices, {0, [-1 0 2], [1; 1; -5], []}));
%! B = [1 0 3; 4 5 6i; 7 NaN 9];
%! as_host (@spdiags, combined ({B, real(B), sparse(B), L}, {[-1 0 2], [1 1 -7]}, {2, 3, 5}, {3, 0}));
%! as_host (@spdiags, combined ({real(B)}, {[-1 0 2]}, {S, wide, wide', magic(3)}), "each", true);
%! as_host (@spdiags, {{B, 0, 3, 3}, {ones(2, 2, 2), 0}});

## Octave 11 has other rules for these.
%!test
%! matrices = {S, Z, L};
%! options = {"fallback_since", 11, "ulps", 8};
%! as_host (@power, [combined(matrices, {0, -1, -0.5, 1i, S, full(S)}), ...
%!                   combined({2, -2, sparse(2), full(S)}, matrices)], options{:});
%! as_host (@rdivide, [combined({2, 0, NaN, 1i, S, odd}, [matrices, {odd}]), ...
%!                     combined({S, odd, full(S)}, {sparse(2), sparse(0)})], options{:});
%! as_host (@ldivide, combined ({S, full(S)}, {S, odd}), options{:});
%! for f = {@max, @min, @mod, @rem, @hypot, @atan2}
%!   as_host (f{1}, [combined({S, odd}, {S', full(S'), 2, 0}), combined({full(S'), -1}, {S})], options{:});
%! endfor
%! lone = {sparse(2), sparse(0)};
%! for f = {@plus, @minus, @times, @lt, @eq}
%!   as_host (f{1}, [combined(lone, {S, odd, full(odd)}), combined({S, odd, full(odd)}, lone)], options{:});
%! endfor

## While the device is in use, the host's identity is made by the package.
%!test
%! A = gpuarray (S);
%! I = speye (5000);
%! assert (! isgpuarray (I) && isequal (I, sparse (1:5000, 1:5000, 1)) && nzmax (I) == 5000);
%! assert (size (speye (5000, 2)), [5000 2]);

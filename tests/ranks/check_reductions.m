## On each rank: spmdPlus, spmdReduce and spmdReduceScatter, against a fold on the host.

function check_reductions ()
  [k, n] = deal (spmdIndex (), spmdSize ());
  base = @(r) [100, -100, 3; 7 * r, 0, -r] * (-1) ^ (r == 3);
  for type = {"double", "single", "int8", "uint8", "int16", "uint16", "int32", "uint32", ...
              "int64", "uint64", "logical"}
    make = @(r) cast (base (r), type{1});
    for f = {@plus, @times, @max, @min, @and, @or}
      want = folded (f{1}, make);
      assert_same (spmdReduce (f{1}, gpuarray (make (k))), want, "gpuarray");
      assert_same (spmdReduce (f{1}, make (k)), want, "host");
    endfor
    want = folded (@plus, make);
    assert_same (with_no_download (@spmdPlus, gpuarray (make (k))), want, "gpuarray");
    assert_same (spmdPlus (resident (make (k))), want, "resident");
  endfor

  ## NaN, characters, empties, and arrays that are complex on some ranks only or sum to reals.
  for make = {@(r) [NaN, r, NaN, Inf](circshift (1:4, r)), @(r) zeros (0, 3), @(r) [], ...
              @(r) single ([r, 1i * r]), @(r) [1, 2] + (r == 2) * 1i, @(r) r, ...
              @(r) [1, 2] + [1i, -1i, 0](r), @(r) reshape (1:24, 2, 3, 4) * r}
    for f = {@plus, @times, @max}
      assert_same (spmdReduce (f{1}, gpuarray (make{1} (k))), folded (f{1}, make{1}), "gpuarray");
    endfor
  endfor
  assert_same (gplus ("ab"), folded (@plus, @(r) "ab"));

  ## A bet on a real square root is lost on the last rank alone.
  inside = @(r) [4, 9 * (-1) ^ (r == n)];
  assert_same (spmdPlus (sqrt (gpuarray (inside (k)))), folded (@plus, @(r) sqrt (inside (r))));

  ## Views, which must be left as they were, and sparse and diagonal matrices.
  make = @(r) magic (5) * r;
  g = gpuarray (make (k));
  for view = {@(x) x', @(x) x(:,2:3), @(x) x(2,:), @(x) x(end:-1:1), @(x) x(7), @sparse, ...
              @(x) diag (x(:,1)), @(x) sparse (x > 20)}
    assert_same (spmdPlus (view{1} (g)), folded (@plus, @(r) view{1} (make (r))), "gpuarray");
  endfor
  assert_same (g, make (k));

  ## Where an array lies may differ.
  assert_same (spmdPlus ({g, make(k), resident(make (k))}{k}), folded (@plus, make));

  ## NumPy's integers wrap, and its complex numbers stay complex.
  y = with_no_download (@spmdPlus, cp.asarray (int8 ([100, k])));
  assert (kind_of (y), "cp");
  assert_same (cp.asnumpy (y), int8 ([mod(100 * n + 128, 256) - 128, sum(1:n)]));
  y = spmdPlus (cp.asarray (complex ([1, k], 0)));
  assert (cp.shape (y), 2);
  assert_same (cp.asnumpy (y), complex ([n, sum(1:n)], 0));
  assert (cp.asnumpy (spmdReduce (@max, cp.asarray ([k, -k, [NaN, 0, 0](k)]))), [n, -1, NaN]);
  assert (cp.asnumpy (spmdReduce (@min, cp.asarray (int64 ([k, -k])))), int64 ([1, -n]));
  y = spmdPlus (cp.asarray ([1, k], "dtype", "float16"));
  assert (cp.asnumpy (cp.asarray (y, "dtype", "float64")), [n, sum(1:n)]);

  ## Any associative function, in the order of the ranks.
  make = @(r) [1, r; 2, 3];
  assert_same (spmdReduce (@mtimes, gpuarray (make (k))), folded (@mtimes, make), "gpuarray");
  assert_same (gop (@(a, b) [a, "-", b], blanks (k)), folded (@(a, b) [a, "-", b], @blanks));
  assert_same (spmdReduce ("union", [1, 2 * k]), folded (@union, @(r) [1, 2 * r]));

  ## Only the target gets the result.
  at_last = @(y) {[], y}{1 + (k == n)};
  assert_same (spmdPlus (gpuarray (make (k)), n), at_last (folded (@plus, make)));
  assert_same (spmdPlus (make (k), n), at_last (folded (@plus, make)));
  assert_same (spmdReduce (@horzcat, k, n), at_last (1:n));

  check_trees (k, n);
  check_bits (k, n);
  check_scatter (k, n);
endfunction

function total = folded (f, make)
  total = make (1);
  for r = 2:spmdSize ()
    total = f (total, make (r));
  endfor
endfunction

function check_trees (k, n)
  tree = @(to, r) struct ("w", to (magic (3) * r), "b", to (single ([r; 2])), "none", to ([]),
                          "layers", struct ("z", {to([r, 1i * r]), {to(r * ones (2, 2))}}));
  own = tree (@gpuarray, k);
  [counts, total] = counted (@spmdPlus, own);
  assert ([counts.launches, counts.bytes_downloaded], [n > 1, 0]);
  want = tree (@(x) x, sum (1:n));
  want.b(2) *= n;
  assert_same (total, want);
  assert (isgpuarray (total.layers(2).z{1}));

  ## Fields may be in any order, and on the host.
  own = struct ("count", k, "hits", gpuarray (int16 ([k, 2])), "w", gpuarray ([k, 1]));
  total = spmdPlus (orderfields (own, circshift (1:3, k)));
  assert_same (orderfields (total),
               struct ("count", sum (1:n), "hits", int16 ([sum(1:n), 2 * n]), "w", [sum(1:n), n]));
  assert (spmdPlus (struct ()), struct ());
  assert (spmdPlus ({}), {});

  x = dlarray (gpuarray ([1, 2; 3, 4] * k), "CB");
  slope = spmdPlus ({dlfeval(@(x) dlgradient (sum (x(:) .^ 2), x), x)}){1};
  assert (dims (slope), "CB");
  assert_same (extractdata (slope), [2, 4; 6, 8] * sum (1:n), "gpuarray");
  slope = cpgpu.grad (@(p) sum (p.w .^ 2)) (struct ("w", gpuarray ([1, 2] * k)));
  assert_same (spmdPlus (slope), struct ("w", [2, 4] * sum (1:n)));
endfunction

function check_bits (k, n)
  make = @(r) sin ((1:20000)' * r) .* 10 .^ mod ((1:20000)' + r, 7);
  x = gpuarray (make (k));
  total = gather (spmdPlus (x));
  assert (total, folded (@plus, make), n * eps (1e6));
  assert (isequal (spmdCat (total), repmat (gather (spmdPlus (x)), 1, n)));
endfunction

function check_scatter (k, n)
  make = @(r) reshape (1:28, 4, 7) * r;
  for dim = 1:3
    want = folded (@plus, make);
    lengths = fix (size (want, dim) / n) + ((1:n) <= mod (size (want, dim), n));
    places = {":", ":", ":"};
    places{dim} = sum (lengths(1:k-1)) + (1:lengths(k));
    part = with_no_download (@spmdReduceScatter, gpuarray (make (k)), dim);
    assert_same (part, want(places{:}), "gpuarray");
    assert_same (spmdReduceScatter (@max, make (k), dim), make (n)(places{:}), "host");
  endfor
  assert_same (spmdCat (spmdReduceScatter (gpuarray (make (k)(:))), 1), want(:));
  assert_same (spmdCat (spmdReduceScatter (sparse (make (k)))), sparse (want));
  whole = spmdCat (spmdReduceScatter (cp.asarray (1:5)));
  assert ({cp.shape(whole), cp.asnumpy(whole)}, {5, (1:5) * n});
endfunction

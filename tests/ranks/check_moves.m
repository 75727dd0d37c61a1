## On each rank: that values of every kind arrive as they were, and how they are joined.

function check_moves ()
  [k, n] = deal (spmdIndex (), spmdSize ());
  [next, previous] = deal (mod (k, n) + 1, mod (k - 2, n) + 1);
  ways = {@(x) spmdBroadcast(n, x), n; @(x) spmdSendReceive(next, previous, x), previous;
          @(x) spmdAllToAll(repmat ({x}, 1, n)){1}, 1};
  arrays = @(r) {magic(4) * r, single([r, NaN; -Inf, 1i]), complex([r, 2], 0), int8([r, -128]), ...
                 intmax("uint64") - uint64([r, 0]), int16(r), [true, r > 1], zeros(0, 3, "uint8"), ...
                 ones(2, 0, 3), reshape(1:6000, 10, 20, 30) + r, diag([1, r]), eye(3)(:,[2, 3, 1])};
  sparses = @(r) {sparse([1, 5], [2, 9], [r, 1i]), sparse(3, 4), speye(3) > 0};
  others = @(r) {"", ["ab"; "cd"], blanks(5000), 1:r + 3, {}, cell(2, 0), struct("a", {}), ...
                 struct("z", {r, "x"; {}, 2}, "a", 3), {{{r}}, struct()}, find([0, 1, r])};
  for way = ways'
    [move, from] = way{:};
    for item = [arrays(k); arrays(from)]
      assert_same (with_no_download (move, gpuarray (item{1})), item{2}, "gpuarray");
      assert (typeinfo (gather (move (gpuarray (item{1})))), typeinfo (item{2}));
    endfor
    for item = [sparses(k); sparses(from)]
      assert_same (move (gpuarray (item{1})), item{2}, "gpuarray");
      listed = gpuarray (item{1}) * 2;
      column = (1:columns (listed))';
      assert_same (with_no_download (move, listed) * column, 2 * item{2} * column);
    endfor
    for item = [arrays(k), sparses(k), others(k); arrays(from), sparses(from), others(from)]
      assert_same (move (item{1}), item{2}, "host");
    endfor
    check_kinds (move, k, from);
  endfor
  if (k == 1)
    assert (labBroadcast (1, "sent"), "sent");
  else
    assert (labBroadcast (1), "sent");
  endif
  check_joining (k, n);
endfunction

function check_kinds (move, k, from)
  g = gpuarray (magic (4) * k);
  got = move (struct ("views", {{g', g(2,:), g(:,3) + 1}}, "name", "x"));
  want = magic (4) * from;
  assert_same (got, struct ("views", {{want', want(2,:), want(:,3) + 1}}, "name", "x"));
  assert (all (cellfun (@isgpuarray, got.views)));
  assert_same (with_no_download (move, resident (magic (4) * k)), want, "resident");
  ## The result of arithmetic still narrows.
  assert_same (move ((g + 1i) - 1i), want);

  for shape = {[], 1, [1, 1, 1]}
    got = move (cp.full (shape{1}, k, "dtype", "float16"));
    assert ({kind_of(got), cp.ndim(got)}, {"cp", numel(shape{1})});
    assert (cp.asnumpy (cp.asarray (got, "dtype", "float64")), from);
  endfor

  got = move (dlarray (g, "SC"));
  assert (dims (got), "SC");
  assert_same (extractdata (got), want, "gpuarray");
  got = move (containers.Map ({"a", "b"}, {g, "text"}));
  assert_same (got("a"), want, "gpuarray");
  assert (got("b"), "text");
  assert_same (move (@(x) x * g + k) (2), 2 * want + from, "gpuarray");
  assert (move (@sin) (1), sin (1));
  assert (move (@(x) {- -x, 'it''s', doubled(x)}) (1), {1, "it's", 2});
  got = move (cupyx.scipy.sparse.csr_matrix (cp.asarray ([k, 0; 0, 2])));
  assert (cp.asnumpy (got.toarray ()), [from, 0; 0, 2]);
  warning ("off", "Octave:legacy-function", "local");
  got = move (inline (sprintf ("x + %d", k)));
  assert (got(1), 1 + from);
endfunction

function y = doubled (x)
  y = 2 * x;
endfunction

function check_joining (k, n)
  each = @(make) arrayfun (make, 1:n, "UniformOutput", false);
  cases = {@(r) ones(2, r) * r, 2; @(r) int8(ones (r - 1, 3) * r), 1; @(r) [r, 2] * 1i ^ r, 3;
           @(r) ones(2, 1, r) > 0, 3; @(r) {[], single([1; r])}{1 + (r > 1)}, 2;
           @(r) sparse(2, r, r), 2; @(r) zeros(0, r), 2};
  for item = cases'
    [make, dim] = item{:};
    want = cat (dim, each (make){:});
    assert_same (spmdCat (gpuarray (make (k)), dim), want, "gpuarray");
    assert_same (spmdCat (make (k), dim), want, "host");
  endfor
  assert_same (with_no_download (@spmdCat, gpuarray ([k, 0])), [each(@(r) [r, 0]){:}]);
  assert_same (gcat (k, 1, n), {[], (1:n)'}{1 + (k == n)});
  assert_same (spmdCat (repmat ("a", 1, k)), repmat ("a", 1, sum (1:n)));
  assert_same (spmdCat ({gpuarray(1:k)}), each (@(r) 1:r));
  assert_same (spmdCat (struct ("rank", k)), struct ("rank", num2cell (1:n)));
  whole = spmdCat (cp.asarray (ones (k, 2) * k, "ndmin", 2), 1);
  assert (cp.asnumpy (whole), vertcat (each (@(r) ones (r, 2) * r){:}));
  whole = spmdCat (cp.asarray (complex ([k, 0], 0)));
  assert_same (cp.asnumpy (whole), complex ([each(@(r) [r, 0]){:}], 0));

  whole = spmdCat (dlarray (gpuarray ([k; 0]), "CB"));
  assert (dims (whole), "CB");
  assert_same (extractdata (whole), [1:n; zeros(1, n)], "gpuarray");
  assert_same (extractdata (spmdReduceScatter (whole, 2)), [k * n; 0], "gpuarray");
  assert_same (spmdCat (resident (ones (3000, 1) * k)), ones (3000, 1) * (1:n), "resident");

  got = spmdAllToAll (each (@(r) gpuarray (ones (r, k)))');
  assert_same (got, each (@(r) ones (k, r))');

  ## From columns to rows, and back.
  whole = reshape (1:35, 5, 7);
  own = @(total) sum (fix (total / n) + ((1:k-1) <= mod (total, n))) ...
                 + (1:fix (total / n) + (k <= mod (total, n)));
  by_rows = with_no_download (@spmdAllToAll, gpuarray (whole(:,own (7))), 1, 2);
  assert_same (by_rows, whole(own (5),:), "gpuarray");
  assert_same (spmdAllToAll (gather (by_rows), 2, 1), whole(:,own (7)), "host");
endfunction

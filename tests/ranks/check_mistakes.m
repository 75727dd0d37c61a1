## On each rank: wrong calls raise on all, and leave the ranks usable.

function check_mistakes ()
  [k, n] = deal (spmdIndex (), spmdSize ());
  g = gpuarray ([1, 2]);
  assert_raises ("^spmdPlus: TARGET must be a whole number from 1 to \\d", @spmdPlus, g, n + 1);
  assert_raises ("^gplus: the call must be gplus \\(X\\)", @gplus);
  assert_raises ("^spmdReduce: FCN must be a function handle", @spmdReduce, 1, 1);
  assert_raises ("^spmdCat: DIM must be", @spmdCat, g, 1.5);
  assert_raises ("^spmdBroadcast: SOURCE must be", @spmdBroadcast, NaN, g);
  assert_raises ("the source must give X", @spmdBroadcast, k);
  assert_raises ("^spmdAllToAll: C must be a cell", @spmdAllToAll, cell (1, n + 1));
  assert_raises ("^spmdSend: each of DESTINATIONS must be", @spmdSend, g, [1, 0]);
  assert_raises ("^spmdSend: TAG must be", @spmdSend, g, 1, -1);
  assert_raises ("^spmdSend: a value of class inputParser cannot go", @spmdSend, {g, inputParser()}, 1);
  assert_raises ("^spmdReceive: SOURCE must be", @spmdReceive, "all");
  assert_raises ("^spmdReceive: rank \\d would wait for ever", @spmdReceive, k);
  assert_raises ("^spmdSendReceive: DESTINATION must be", @spmdSendReceive, [1, 1], 1, g);
  assert_raises ("^spmdIndex: the call must be", @spmdIndex, 1);
  assert (! spmdProbe ());

  through = {@spmdPlus, @spmdCat, @(x) spmdPlus({x}, 1){1}, @(x) spmdBroadcast(1, x), ...
             @(x) spmdSendReceive(mod (k, n) + 1, mod (k - 2, n) + 1, x)};
  for f = through
    slope = cpgpu.grad (@(x) sum (f{1} (x .* x)));
    if (n == 1)
      assert_same (slope (g), [2, 4]);
    else
      assert_raises ("gradients cannot pass between ranks", slope, g);
    endif
  endfor
  slope = cpgpu.grad (@(x) sum (x .* spmdPlus (cpgpu.stop_gradient (x))));
  assert_same (slope (g), [n, 2 * n]);
  if (n == 1)
    return;
  endif

  ## The last rank alone calls the second function.
  first = merge (n == 2, "rank 1", "ranks 1, 2");
  says = @(others, last) sprintf ("the ranks disagree: %s called %s; rank %d called %s$", first,
                                  others, n, last);
  cases = {
    @() spmdPlus(g), @() spmdPlus(g'), ...
    says("spmdPlus with a 1x2 double", "spmdPlus with a 2x1 double");
    @() spmdPlus(g), @() spmdPlus(single (g)), says(".* 1x2 double", ".* 1x2 single");
    @() spmdPlus(g), @() spmdPlus(cp.asarray (g)), says(".* double", ".* float64 cp array.*");
    @() spmdPlus(g), @() spmdPlus(g, 1), says("spmdPlus with.*", "spmdPlus for rank 1 with.*");
    @() spmdPlus(g), @spmdBarrier, says("spmdPlus.*", "spmdBarrier");
    @() spmdReduce(@max, g), @() spmdReduce(@min, g), says(".* by max .*", ".* by min .*");
    @() spmdPlus(struct ("a", g, "b", {{g}})), @() spmdPlus(struct ("a", g, "b", {{1}})), ...
    says(".* whose X.b\\{1\\} is a 1x2 double", ".* whose X.b\\{1\\} is a 1x1 double");
    @() spmdPlus(struct ("a", 1)), @() spmdPlus(struct ("b", 1)), says(".*\\(a\\)", ".*\\(b\\)");
    @() spmdCat(g), @() spmdCat(g'), says("spmdCat along .* 1x2 double", ".* 2x1 double");
    @() spmdCat(g, 1), @() spmdCat(g, 2), says(".* dimension 1 .*", ".* dimension 2 .*");
    @() spmdBroadcast(1, g), @() spmdBroadcast(n, g), says(".* from rank 1", ".* from rank [23]");
    @() spmdReduceScatter(g), @() spmdReduceScatter([g, g]), says(".* 1x2 double", ".* 1x4 double");
    @() spmdPlus(g), @() spmdReceive(1), says("spmdPlus.*", "spmdReceive from rank 1");
    @() spmdPlus(g), @() spmdPlus(g, 0), "TARGET must be";
    @() spmdCat({g}), @() spmdCat({inputParser()}), "inputParser cannot go"};
  for item = cases'
    assert_raises (item{3}, item{1 + (k == n)});
    assert_same (spmdPlus (g), [n, 2 * n]);
  endfor
endfunction

## On each rank: the orders in which messages may be sent and received.

function check_messages ()
  [k, n] = deal (spmdIndex (), spmdSize ());
  [next, previous] = deal (mod (k, n) + 1, mod (k - 2, n) + 1);
  assert ([labindex(), numlabs()], [k, n]);
  for to = {@gpuarray, @(x) x}
    make = @(r, tag) (1:3 + 50000 * (tag == 2)) * r + tag;

    ## All send before any receives, across collectives, and the tags are taken out of order.
    for tag = [1, 2, 3, 2]
      spmdSend (to{1} (make (k, tag)), next, tag);
    endfor
    spmdSend ("last", next, 2);
    assert_same (spmdPlus (to{1} ([1, 2])), [n, 2 * n]);
    labBarrier ();
    [has_come, source, tag] = spmdProbe ();
    assert ({has_come, source, tag}, {true, previous, 1});
    assert ([spmdProbe(previous, 3), labProbe("any", 4)], [true, false]);
    for tag = [3, 2, 1, 2]
      assert_same (spmdReceive (previous, tag), make (previous, tag));
    endfor
    [x, source, tag] = labReceive ("any");
    assert ({x, source, tag}, {"last", previous, 2});
    assert (nthargout (1:3, @spmdProbe), {false, [], []});
    spmdBarrier ();

    ## To several ranks, and what is written afterwards is not sent.
    x = to{1} (make (k, 0));
    labSend (x, [1:k-1, k+1:n]);
    x(1) = 0;
    sources = k;
    for count = 2:n
      [y, sources(count), tag] = spmdReceive ();
      assert_same ({y, tag}, {make(sources(count), 0), 0});
    endfor
    assert (sort (sources), 1:n);
    spmdBarrier ();

    ## A chain, whose ends have one neighbour.
    y = labSendReceive (k + 1:min (k + 1, n), max (k - 1, 1):k - 1, to{1} (make (k, 0)), 5);
    assert_same (y, {make(k - 1, 0), []}{1 + (k == 1)});

    ## The answer is sent only after the question has come.
    if (k == 1 && n > 1)
      assert_same (spmdSendReceive (n, n, to{1} ([1, 2])), [2, 4]);
    elseif (k == n && n > 1)
      spmdSend (2 * spmdReceive (1), 1);
    endif
    spmdBarrier ();
  endfor
endfunction

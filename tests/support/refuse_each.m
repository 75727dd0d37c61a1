## refuse_each (WHAT, STATEMENT)
##
## Run STATEMENT again and again, with its first "allocation" or "wait" refused,
## then its second, and so on.  It works on a stored matrix x and a pending one y,
## and may write either or set r.  Each run must give the right values, or raise
## the refusal's error and leave x and y as they were.  Nothing may leak.
##
## Example:
##   refuse_each ("allocation", "x(2,:) = y(1,:)")

function refuse_each (what, statement)
  host = magic (6) + eye (6);
  wait (gpuDevice ());
  ## The first round meets empty caches, which it fills, so only later ones can be seen to leak.
  [results, refusals] = each_in_turn (what, statement, host, 0);
  want = attempt (what, statement, host, 0, 0);
  for more = [0, Inf]
    before = in_use (what);
    [got, count] = each_in_turn (what, statement, host, more);
    ## A round may still meet a new kernel, but a leak shows in every one.
    for round = 1:4
      if (isequal (in_use (what), before))
        break;
      endif
      assert (round < 4, "%s: leaks", statement);
      [before, ~] = deal (in_use (what), each_in_turn (what, statement, host, more));
    endfor
    [results, refusals] = deal ([results, got], refusals + count);
  endfor
  assert (refusals > 0 || strcmp (what, "wait"), "%s: nothing was refused", statement);
  assert (isequaln (want, want, results{:}), "%s: gives a wrong value", statement);
endfunction

## MORE is how many are refused after the first that is.
function [results, refusals] = each_in_turn (what, statement, host, more)
  [results, refusals, first] = deal ({}, 0, 0);
  do
    first += 1;
    [values, asked] = attempt (what, statement, host, first, first + more);
    results = [results, {values}(! isempty (values))];
    refusals += isempty (values);
  until (asked < first)
endfunction

## VALUES is empty if the statement was stopped.
function [values, asked] = attempt (what, statement, host, first, last)
  x = gpuarray (host);
  y = gpuarray (host') + 1;
  [r, done] = deal ([], false);
  refuse (what, first, last);
  try
    eval ([statement ";"]);
    done = true;
    r = gather (r);
    values = {gather(x), gather(y), r};
    asked = refuse (what, 0, 0);
  catch problem
    asked = refuse (what, 0, 0);
    expected = merge (strcmp (what, "wait"), endsWith (problem.message, ": interrupted"),
                      strcmp (problem.identifier, "Octave:bad-alloc"));
    assert (expected, "%s: %s %d: %s", statement, what, first, problem.message);
    values = {};
    if (done)
      values = {gather(x), gather(y), gather(r)};
    else
      assert (isequal ({gather(x), gather(y)}, {host, host' + 1}),
              "%s: %s %d: a variable changed", statement, what, first);
    endif
  end_try_catch
endfunction

function amounts = in_use (what)
  reset (gpuDevice ());
  [~, blocks] = refuse (what, 0, 0);
  amounts = [blocks, cpgpu.stats().bytes_in_use];
endfunction

## refuse_each_allocation (STATEMENT)
##
## Run STATEMENT again and again, with its first allocation refused, then its
## second, and so on.  It works on a stored matrix x and a pending one y, and may
## write either or set r.  Each run must give the right values, or run out of
## memory and leave x and y as they were.  Nothing may leak.
##
## Example:
##   refuse_each_allocation ("x(2,:) = y(1,:)")

function refuse_each_allocation (statement)
  host = magic (6) + eye (6);
  ## The first round meets empty caches, which it fills, so only later ones can be seen to leak.
  [results, refusals] = each_in_turn (statement, host, 0);
  want = attempt (statement, host, 0, 0);
  for more = [0, Inf]
    before = in_use ();
    [got, count] = each_in_turn (statement, host, more);
    if (! isequal (in_use (), before))
      [before, ~] = deal (in_use (), each_in_turn (statement, host, more));
      assert (isequal (in_use (), before), "%s: leaks", statement);
    endif
    [results, refusals] = deal ([results, got], refusals + count);
  endfor
  assert (refusals > 0, "%s: nothing was refused", statement);
  assert (isequaln (want, want, results{:}), "%s: gives a wrong value", statement);
endfunction

## MORE is how many allocations are refused after the first that is.
function [results, refusals] = each_in_turn (statement, host, more)
  [results, refusals, first] = deal ({}, 0, 0);
  do
    first += 1;
    [values, asked] = attempt (statement, host, first, first + more);
    results = [results, {values}(! isempty (values))];
    refusals += isempty (values);
  until (asked < first)
endfunction

## VALUES is empty if the statement ran out of memory.
function [values, asked] = attempt (statement, host, first, last)
  x = gpuarray (host);
  y = gpuarray (host') + 1;
  [r, done] = deal ([], false);
  refuse_allocations (first, last);
  try
    eval ([statement ";"]);
    done = true;
    r = gather (r);
    values = {gather(x), gather(y), r};
    asked = refuse_allocations (0, 0);
  catch problem
    asked = refuse_allocations (0, 0);
    assert (strcmp (problem.identifier, "Octave:bad-alloc"), "%s: allocation %d: %s", statement,
            first, problem.message);
    values = {};
    if (done)
      values = {gather(x), gather(y), gather(r)};
    else
      assert (isequal ({gather(x), gather(y)}, {host, host' + 1}),
              "%s: allocation %d: a variable changed", statement, first);
    endif
  end_try_catch
endfunction

function amounts = in_use ()
  reset (gpuDevice ());
  [~, blocks] = refuse_allocations (0, 0);
  amounts = [blocks, cpgpu.stats().bytes_in_use];
endfunction

## assert_raises (PATTERN, F, ...)
##
## F (...) must raise an error whose message matches PATTERN.

function assert_raises (pattern, f, varargin)
  try
    f (varargin{:});
  catch problem;
    assert (any (regexp (problem.message, pattern)), "rank %d raised: %s", spmdIndex (),
            problem.message);
    return;
  end_try_catch
  error ("rank %d did not raise %s", spmdIndex (), pattern);
endfunction

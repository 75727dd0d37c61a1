## Each allocation of the core and the gateway, on the host and the device, is refused in turn. So
## is each wait, as by Ctrl-C.

## With no interpreter, no compile is under way while the blocks in use are counted.
%!function refuse_in_turn (what)
%!  output = in_scratch ('"${MKOCTFILE:-mkoctfile}" --mex "$support/refuse.c"',
%!    ["text = fileread ('tests/faults/statements');" ...
%!     "statements = regexp (text, '^[^#\\n][^\\n]*', 'match', 'lineanchors');" ...
%!     "cellfun (@(statement) refuse_each ('" what "', statement), statements);" ...
%!     "printf ('<%d tried>', numel (statements));"],
%!    "LD_PRELOAD", "@/refuse.mex", "CPGPU_DUMP_DIR", "", "CPGPU_INTERPRET", "0");
%!  assert (regexp (output, '<\d\d+ tried>') > 0);
%!endfunction

%!testif ; fusion_is_on ()
%! refuse_in_turn ("allocation");
%!testif ; fusion_is_on ()
%! refuse_in_turn ("wait");

## The kernel that gives the scalar also writes y over the array that x was.
%!testif ; fusion_is_on ()
%! output = in_scratch ('"${MKOCTFILE:-mkoctfile}" --mex "$support/refuse.c"',
%!   ["x = gpuarray (ones (1, 1e5)) + 1; wait (gpuDevice ()); y = x + 1; s = sum (x .* y); clear x;" ...
%!    "refuse ('wait', 1, 1); try, gather (s); catch, printf ('<%s>', lasterr ()); end;" ...
%!    "printf ('<%d>', s, sum (y))"]);
%! assert (any (strfind (output, "<gather: interrupted><600000><300000>")), output);

## Each allocation of the core and the gateway is refused in turn. On the cpu back end those include
## the arrays' own memory.

%!test
%! output = in_scratch ('"${MKOCTFILE:-mkoctfile}" --mex "$support/refuse_allocations.c"',
%!   ["text = fileread ('tests/faults/statements');" ...
%!    "statements = regexp (text, '^[^#\\n][^\\n]*', 'match', 'lineanchors');" ...
%!    "cellfun (@refuse_each_allocation, statements);" ...
%!    "printf ('<%d tried>', numel (statements));"],
%!   "LD_PRELOAD", "@/refuse_allocations.mex", "CPGPU_DUMP_DIR", "");
%! assert (regexp (output, '<\d\d+ tried>') > 0);

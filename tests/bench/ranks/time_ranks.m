function time_ranks ()
  ## Time spmdPlus on two ranks, beside CuPy's NCCL on two processes. With one GPU they share it.
  ## title, singles, calls between two waits, rounds
  cases = {"256 MB",                      2^26,  2,  5;
           "1,000 numbers, in a queue",   1000, 20,  5;
           "1,000 numbers, with a wait",  1000,  1, 41};
  here = fileparts (mfilename ("fullpath"));
  addpath (fullfile (here, "..", "..", "support"));
  sizes = cell2mat (cases(:,2:end));
  code = sprintf ("addpath ('%s'); time_sums (%s)", strrep (here, "'", "''"), mat2str (sizes));
  ## Each side has the best of three starts, taken in turns.
  ours = theirs = NaN;
  for start = 1:3
    [~, output, settings] = run_on_ranks (2, code);
    ours = min (ours, seconds_in (output, rows (cases), "cpgpu"));
    [~, output] = system (sprintf ("env %s timeout -k 3 45 python3 -B '%s/against_cupy.py' %s 2>&1",
                                   sprintf ("'%s' ", settings{:}), strrep (here, "'", "'\\''"),
                                   sprintf (" %d,%d,%d", sizes')));
    theirs = min (theirs, seconds_in (output, rows (cases), "CuPy"));
  endfor
  printf ("\n%-32s %10s %10s %7s\n", "a sum over two ranks", "cpgpu ms", "CuPy ms", "times");
  for k = 1:rows (cases)
    printf ("%-32s %10.3f %10.3f %7.2f\n", cases{k,1}, 1e3 * [ours(k), theirs(k)],
            theirs(k) / ours(k));
  endfor
endfunction

function seconds = seconds_in (output, count, who)
  seconds = str2double ([regexp(output, '^seconds (\S+)$', "tokens", "lineanchors"){:}, {}]);
  if (numel (seconds) < count)
    printf ("%s did not finish:\n%s\n", who, output);
    seconds(end+1:count) = NaN;
  endif
endfunction

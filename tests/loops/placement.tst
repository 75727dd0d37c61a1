## Which loops are taken, where their steps run, and what the profile says of them.

%!shared
%! addpath (fullfile (pwd (), "tests", "loops"), fullfile (pwd (), "tests", "bench"),
%!          fullfile (pwd (), "tests", "bench", "loops"));

## The counts of a taken run, whose result has the bits of an untaken one.
%!function [taken, untaken] = counts_of (f, varargin)
%!  inputs = cellfun (@gpuarray, varargin, "UniformOutput", false);
%!  [untaken, wanted] = with_loops ("0", @counted, f, inputs{:});
%!  [taken, got] = with_loops ("1", @counted, f, inputs{:});
%!  assert (class (got), class (wanted));
%!  assert (gather (got), gather (wanted));
%!endfunction

%!function y = sums (x)
%!  y = x(1:60);
%!  for k = 1:60
%!    n = min (ceil (k ^ 1.72), 1024);
%!    y(k) = sum (x(1:n)) + dot (x(1:n), x(n:-1:1)) + x(1:n)' * x(end-n+1:end);
%!  endfor
%!endfunction

%!function y = rows_times (starts, places, entries, x)
%!  y = 0 * x;
%!  for i = 1:numel (x)
%!    chosen = places(starts(i):starts(i+1)-1);
%!    weights = entries(starts(i):starts(i+1)-1);
%!    y(i) = weights' * x(chosen);
%!  endfor
%!endfunction

%!function x = with_helper (x)
%!  for k = 2:numel (x)
%!    x(k) = blend (x(k-1), x(k));
%!  endfor
%!endfunction
%!function y = blend (a, b)
%!  y = (a + 3 * b) / 4;
%!endfunction

%!function x = with_edges (x)
%!  for k = 1:200
%!    x(2:end-1) = (x(1:end-2) + x(3:end)) / 2;
%!    x(1) = x(2);
%!    x(end) = 0;
%!  endfor
%!endfunction

%!function y = read_whole (x)
%!  y = x;
%!  for k = 1:400
%!    x(k) = x(k+1) / 2;
%!    y = y + x;
%!  endfor
%!endfunction

%!function x = few_of_many (x)
%!  for k = 1:200
%!    x(k+1) += x(k);
%!  endfor
%!endfunction

%!function y = looked_up (places)
%!  [table, y] = deal ((1:8)' / 7, 0 * places);
%!  for k = 1:20
%!    y += table(places);
%!  endfor
%!endfunction

%!function A = with_pivots (A)
%!  for k = 1:rows (A)-1
%!    [~, p] = max (abs (A(k:end,1)));
%!    A([k, k+p-1],:) = A([k+p-1, k],:);
%!    A(k,2) = min ([A(k,2), A(k+1,2) + 1, dot(fliplr (A(k,:)), A(k+1,:))]);
%!  endfor
%!endfunction

%!function table = on_host_table (x)
%!  table = zeros (numel (x), 2);
%!  for k = 2:numel (x)
%!    table(k,2) = table(k-1,2) / 2 + x(k);
%!  endfor
%!endfunction

%!function x = through_mask (x, least)
%!  for k = 1:20
%!    x(x > least) = x(x > least) / 2 + 1;
%!  endfor
%!endfunction

## Tiny nests leave the device.
%!test
%! for name = {"tridiagonal", "time_warp", "elimination"}
%!   [work, inputs] = feval (name{1}, true);
%!   [taken, untaken] = counts_of (work, inputs{:});
%!   assert (taken.launches < untaken.launches / 3);
%! endfor
%!test
%! for type = {"double", "single"}
%!   [taken, untaken] = counts_of (@sums, cast (spread (1500, 1) - 0.5, type{1}));
%!   assert (taken.launches < untaken.launches / 3);
%! endfor
%!test
%! starts = uint32 (1 + [0; cumsum(mod ((1:600)', 4))]);
%! count = double (starts(end) - 1);
%! [taken, untaken] = counts_of (@rows_times, starts, ceil (600 * spread (count, 1)), spread (count, 2), spread (600, 3));
%! assert (taken.waits < untaken.waits / 10);
%!test
%! [taken, untaken] = counts_of (@with_helper, spread (500, 1));
%! assert (taken.launches < untaken.launches / 10);

%!test
%! for work = {@with_pivots, @on_host_table}
%!   [taken, untaken] = counts_of (work{1}, spread ([200, 3], 1));
%!   assert (taken.launches < untaken.launches / 10);
%! endfor

## An update through a mask does not wait for a count, unless few of many elements are chosen.
%!test
%! [taken, untaken] = counts_of (@through_mask, spread (1e5, 1), 0.5);
%! assert (taken.waits < untaken.waits / 3);
%! [taken, untaken] = counts_of (@through_mask, spread (1e5, 1), 0.99);
%! assert (taken.waits >= untaken.waits);

## Other loops do the same work on the device, and move little.
%!test
%! for run = {@with_edges, 3000; @few_of_many, 2^20 + 1}'
%!   [taken, untaken] = counts_of (run{1}, spread (run{2}, 1));
%!   assert (taken.launches <= untaken.launches && taken.bytes_downloaded == 0);
%! endfor
%!assert (counts_of (@read_whole, spread (3000, 1)).bytes_uploaded <= 10 * 8 * 3000)
%!assert (counts_of (@looked_up, ceil (8 * spread (1e5, 1))).bytes_uploaded < 3 * 8e5)

%!function notes = profiled (f, varargin)
%!  cpgpu.profile ("on");
%!  with_loops ("1", f, varargin{:});
%!  cpgpu.profile ("off");
%!  notes = cpgpu.profile ("report");
%!  notes.loops = notes.loops(strcmp ({notes.loops.("function")}, func2str (f)));
%!endfunction

%!test
%! kept = on_path ({"mixed.m", ["function mixed (x, big)\n for k = 1:40\n x(k) = x(k) / 2;\n big = big + 1;\n" ...
%!                              "total = gather (sum (big));\n y = [k, k];\n y\n end\nend"]});
%! evalc ("report = profiled (@mixed, 1:40, 1:3000);");
%! assert (isempty (report.loops));
%! evalc ("report = profiled (@mixed, gpuarray (1:40), gpuarray (1:3000));");
%! assert ({report.loops.line; report.loops.what; report.loops.why},
%!         {2, 3, 6, 7; "taken", "on the host", "partly left to Octave", "left to Octave";
%!          "", "", "brackets", "a statement with no semicolon"});
%! assert (report.lines([report.lines.line] == 5).waits, 40);
%! assert (! isempty (regexp (evalc ("cpgpu.profile ('report')"), 'mixed.m:6 +partly left to Octave: brackets')));

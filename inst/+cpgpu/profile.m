## cpgpu.profile ("on")
## cpgpu.profile ("off")
## cpgpu.profile ("report")
## RESULT = cpgpu.profile ("report")
## cpgpu.profile ("trace", FILE)
## RUNNING = cpgpu.profile ("status")
##
## Find which lines of a script keep the device busy.
##
## "on" starts a new profile, and "off" ends it.  "report" prints a table of the
## lines, the costliest first.  "trace" writes the first 200000 activities to
## FILE, in the JSON that Perfetto and chrome://tracing open.  While a profile
## runs, each activity is also an NVTX range, which Nsight Systems shows.
##
## A line is the innermost one outside this package and Octave's library.  A
## fused kernel may hold the work of several lines: it is charged to the line
## that made its last result, whichever line causes it to run.
##
## A second table charges each line with all that the functions it calls do, so
## that your own line shows beside that of a library.
##
## RESULT.lines has the rows of the first table, RESULT.total their sums, and
## RESULT.callers the rows of the second:
##
##   file, function, line  where; not in RESULT.total
##   device_seconds        in kernels, library calls and transfers, by CUDA events;
##                         by the host's clock on the cpu back end
##   launches, compiles    as in cpgpu.stats
##   compile_seconds       that the host waited for the compiler
##   bytes_uploaded, bytes_downloaded
##   transfer_seconds      on the device's clock
##   waits, wait_seconds   of the host for the device, downloads included
##   fallbacks             calls that ran on the host; unlike cpgpu.stats, also
##                         those on large resident arrays
##   fallback_seconds      in those calls, without their transfers
##   fallback_names        their functions
##
## A last table says what became of loops, and RESULT.loops has its rows:
##
##   file, function, line  where
##   what                  "taken", of a loop; "on the host", of a tiny step in one;
##                         "left to Octave" or "partly left to Octave", of a statement
##   why                   what Octave had to evaluate
##
## The first call of an NVIDIA library includes its start, so profile a second
## run.  Profiling slows each operation by some microseconds.
##
## Example:
##   cpgpu.profile ("on");
##   x = gpuarray (rand (200));
##   total = gather (sum (exp (x * x / 200)(:)));
##   cpgpu.profile ("off");
##   cpgpu.profile ("report");
##
## See also: cpgpu.explain, cpgpu.compare, cpgpu.stats.

function result = profile (action = "report", file)
  actions = {"on", "off", "status", "report", "trace"};
  if (! (ischar (action) && isrow (action) && any (strcmp (action, actions))))
    error ('cpgpu.profile: the action must be "on", "off", "report", "trace" or "status"');
  elseif (strcmp (action, "trace") != (nargin > 1) || (nargin > 1 && ! (ischar (file) && isrow (file))))
    error ('cpgpu.profile: "trace" takes the name of a file, and the other actions take nothing');
  endif

  switch (action)
    case "on"
      package = __cpgpu_package__.folder ();
      library = fileparts (fileparts (file_in_loadpath ("fileparts.m")));
      __cpgpu__ ("start_profile", [package "/"], [library "/"]);
    case "off"
      __cpgpu__ ("stop_profile");
    case "status"
      result = __cpgpu__ ("profiling");
    case "trace"
      write_trace (__cpgpu__ ("profile_record"), file);
    case "report"
      [summary, labels] = summarize (__cpgpu__ ("profile_record"));
      if (nargout > 0)
        result = summary;
        return;
      endif
      counts = @(rows) rmfield (rows, {"file", "function", "line"});
      print_table ("line", [counts(summary.lines); summary.total], [labels.lines; {"total"}]);
      if (! isempty (summary.callers))
        print_table ("with its calls", counts (summary.callers), labels.callers);
      endif
      print_loops (summary.loops, labels.loops);
  endswitch
endfunction

## A place is a line and the place that called it, so one line may have several.
function [summary, labels] = summarize (record)
  [places, totals] = deal (record.places, record.totals);
  keys = strcat (places.file, {":"}, places.("function"), {":"}, places.label);
  [~, first, key_of] = unique (keys, "first");
  line_of = first(key_of)(:);
  summary.total = sums (totals, true (size (totals.place)));
  [summary.lines, labels.lines] = rows_for (record, line_of(totals.place), line_of(totals.place));

  chains = zeros (numel (totals.place), 0);
  at = totals.place;
  while (any (at))
    chains(:,end+1) = [0; line_of](at + 1);
    at = [0; places.caller](at + 1);
  endwhile
  [summary.callers, labels.callers] = rows_for (record, nonzeros (chains(:,2:end)), chains);
  [summary.loops, labels.loops] = loop_rows (record, line_of);
endfunction

## In the order of the text.
function [found, labels] = loop_rows (record, line_of)
  [places, notes] = deal (record.places, record.loops);
  at = line_of(notes.place)(:);
  keys = cellfun (@(place, what) sprintf ("%s %9d %s", places.file{place}, places.line(place), what),
                  num2cell (at), notes.what, "UniformOutput", false);
  [~, order] = unique (keys);
  [order, at] = deal (order(:), at(order)(:));
  found = struct ("file", places.file(at), "function", places.("function")(at),
                  "line", num2cell (places.line(at)), "what", notes.what(order)(:),
                  "why", notes.why(order)(:));
  labels = places.label(at);
endfunction

function print_loops (rows, labels)
  if (isempty (rows))
    return;
  endif
  width = max (cellfun ("numel", [labels; {"loops"}]));
  printf ("loops\n");
  for k = 1:numel (rows)
    printf ("%-*s  %s%s%s\n", width, labels{k}, rows(k).what, merge (isempty (rows(k).why), "", ": "),
            rows(k).why);
  endfor
endfunction

## Each of the LINES is charged with the totals in whose row of CHARGED it is.
function [found, labels] = rows_for (record, lines, charged)
  lines = unique (lines)(:);
  found = repmat (row_for (record, 1, charged), 0, 1);
  for k = 1:numel (lines)
    found(k, 1) = row_for (record, lines(k), charged);
  endfor
  [~, order] = sort ([found.device_seconds] + [found.fallback_seconds], "descend");
  found = found(order(:), 1);
  labels = record.places.label(lines(order(:)));
endfunction

function row = row_for (record, place, charged)
  row = struct ("file", record.places.file{place}, "function", record.places.("function"){place},
                "line", record.places.line(place));
  for [value, name] = sums (record.totals, any (charged == place, 2))
    row.(name) = value;
  endfor
endfunction

function row = sums (totals, chosen)
  of_kind = @(kinds) chosen & ismember (totals.kind, kinds);
  add = @(field, varargin) sum (totals.(field)(of_kind (varargin)));
  row.device_seconds = sum (totals.device_seconds(chosen));
  row.launches = add ("count", "launch");
  row.compiles = sum (totals.compiles(chosen));
  row.compile_seconds = add ("host_seconds", "compile");
  row.bytes_uploaded = add ("bytes", "upload");
  row.bytes_downloaded = add ("bytes", "download");
  row.transfer_seconds = add ("device_seconds", "upload", "download");
  row.waits = add ("count", "wait", "download");
  row.wait_seconds = add ("host_seconds", "wait", "download");
  row.fallbacks = add ("count", "fallback");
  row.fallback_seconds = add ("host_seconds", "fallback");
  row.fallback_names = unique (totals.name(of_kind ({"fallback"})))(:)';
endfunction

function print_table (title, rows, labels)
  width = max (cellfun ("numel", [labels; {title}]));
  printf ("%-*s %10s %8s %8s %10s %10s %6s %8s  %s\n", width, title, "device ms", "launches",
          "compiles", "bytes up", "bytes down", "waits", "wait ms", "fallbacks");
  for k = 1:numel (rows)
    row = rows(k);
    fallbacks = sprintf ("%d", row.fallbacks);
    if (row.fallbacks > 0)
      fallbacks = sprintf ("%s in %.3f ms: %s", fallbacks, 1e3 * row.fallback_seconds,
                           strjoin (row.fallback_names, ", "));
    endif
    printf ("%-*s %10.3f %8d %8d %10d %10d %6d %8.3f  %s\n", width, labels{k},
            1e3 * row.device_seconds, row.launches, row.compiles, row.bytes_uploaded,
            row.bytes_downloaded, row.waits, 1e3 * row.wait_seconds, fallbacks);
  endfor
endfunction

## Each activity is a slice on the host's track, and most are on the device's too.
function write_trace (record, file)
  [stream, cause] = fopen (file, "w");
  if (stream < 0)
    error ("cpgpu.profile: cannot write %s: %s", file, cause);
  endif
  track = '{"ph": "M", "pid": 1, "tid": %d, "name": "thread_name", "args": {"name": "%s"}}';
  text = ['{"traceEvents": [' "\n" sprintf([track ",\n" track], 1, "host", 2, "device")];
  trace = record.trace;
  on_device = ismember (trace.kind, {"launch", "upload", "download"});
  text = [text slices(record, true (size (on_device)), 1, trace.host_start, trace.host_seconds) ...
          slices(record, on_device, 2, trace.device_start, trace.device_seconds) "\n]}\n"];
  failed = fputs (stream, text) < 0 || fflush (stream) != 0;
  if (fclose (stream) != 0 || failed)
    error ("cpgpu.profile: cannot write all of %s", file);
  elseif (record.incomplete)
    warning ("cpgpu:trace", "cpgpu.profile: the trace holds only the first %d activities",
             numel (on_device));
  endif
endfunction

function text = slices (record, chosen, track, starts, seconds)
  text = "";
  if (! any (chosen))
    return;
  endif
  trace = record.trace;
  [names, ~, which_name] = unique (trace.name(chosen));
  places = trace.place(chosen);
  ## Rounding the ends, and not the lengths, keeps neighbours from overlapping.
  first = round (1e9 * starts(chosen));
  last = round (1e9 * (starts(chosen) + seconds(chosen)));
  fields = [quoted(names)(which_name(:)), trace.kind(chosen), quoted(record.places.label)(places), ...
            quoted(record.places.file)(places), ...
            num2cell([trace.bytes(chosen), first / 1e3, (last - first) / 1e3])]';
  text = sprintf ([",\n" '{"name": %s, "cat": "%s", "args": {"line": %s, "file": %s, "bytes": %d}, ' ...
                   '"ph": "X", "pid": 1, "tid": ' num2str(track) ', "ts": %.3f, "dur": %.3f}'],
                  fields{:});
endfunction

function texts = quoted (texts)
  texts = cellfun (@__u8_validate__, texts, "UniformOutput", false);
  texts = strrep (strrep (texts, '\', '\\'), '"', '\"');
  for code = 1:31
    texts = strrep (texts, char (code), sprintf ('\\u%04x', code));
  endfor
  texts = strcat ('"', texts, '"');
endfunction

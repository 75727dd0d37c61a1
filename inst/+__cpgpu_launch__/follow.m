## __cpgpu_launch__.follow (FOLDER, COUNT)
##
## Show what the COUNT ranks of the job in FOLDER print, until all have left their results and the
## launcher has ended.  If one fails, raise its error at once.

function follow (folder, count)
  names = ostrsplit (sprintf ("/out.%d /err.%d ", [1:count; 1:count]), " ", true);
  [read, unfinished] = deal (zeros (2, count), repmat ({""}, 2, count));
  [started, suspected] = deal (tic (), []);
  pausing = pause ("on");
  restore = onCleanup (@() pause (pausing));
  do
    pause (min (0.005 + toc (started) / 100, 0.05));
    has_ended = isfile ([folder "/ended"]);
    [failure, is_certain] = first_failure (folder, count, has_ended);
    if (! isempty (failure) && isempty (suspected))
      suspected = tic ();
    endif
    is_over = has_ended || is_certain || (! isempty (suspected) && toc (suspected) > failure.patience);
    for k = 1:2 * count
      text = text_of ([folder names{k}], read(k));
      read(k) += numel (text);
      unfinished{k} = show ([unfinished{k}, text], k, is_over);
    endfor
  until (is_over)
  if (! isempty (failure))
    error (rmfield (failure, "patience"));
  endif
endfunction

function text = text_of (file, offset = 0)
  text = "";
  [about, failed] = stat (file);
  if (! failed && about.size > offset)
    stream = fopen (file, "r");
    closing = onCleanup (@() fclose (stream));
    fseek (stream, offset, SEEK_SET ());
    text = fread (stream, [1, about.size - offset], "*char");
  endif
endfunction

## Prints the whole lines, so that those of two ranks never mix, and gives the rest.
function rest = show (text, k, is_last)
  if (is_last && ! isempty (text) && text(end) != "\n")
    text(end+1) = "\n";
  endif
  last = max ([0, find(text == "\n", 1, "last")]);
  rest = text(last+1:end);
  if (last > 0)
    [mark, stream] = deal (sprintf ("[%d] ", ceil (k / 2)), merge (mod (k, 2) == 1, stdout (), stderr ()));
    fputs (stream, [mark, strrep(text(1:last-1), "\n", ["\n" mark]), "\n"]);
    fflush (stream);
  endif
endfunction

function [failure, is_certain] = first_failure (folder, count, has_ended)
  [failure, is_certain] = deal ([], false);
  [how, status, order] = deal (repmat ({""}, 1, count), NaN (1, count), []);
  for event = regexp (text_of ([folder "/events"]), '(\d+) (\w+) (\d+)\n', "tokens")
    [rank, what] = deal (str2double (event{1}{1}), event{1}{2});
    if (rank > count)
      continue;
    elseif (strcmp (what, "status"))
      status(rank) = str2double (event{1}{3});
    elseif (isempty (how{rank}))
      how{rank} = what;
    endif
    if (! strcmp (how{rank}, "result") || status(rank) > 0)
      order(end+1) = rank;
    endif
  endfor

  killed = order(! strcmp (how(order), "exit") & status(order) > 128);
  if (all (strcmp (how, "result")))
    is_certain = ! isempty (order);  # the others would wait for one that crashed as it left
  elseif (! isempty (order))
    rank = [killed, order](1);
    if (strcmp (how{rank}, "error"))
      failure = error_of (rank, load ("-binary", sprintf ("%s/error.%d", folder, rank)).failure);
    else
      failure = end_of (rank, how{rank}, status(rank));
      is_certain = ! isnan (status(rank));
    endif
  elseif (has_ended)
    failure = described ("cpgpu:spmd:launch", 0, "the launcher ended with status %s before rank %d did%s",
                         strtrim (text_of ([folder "/ended"])), find (! strcmp (how, "result"), 1),
                         deblank (["\n" text_of([folder "/launcher"])]));
  endif
endfunction

function failure = error_of (rank, raised)
  ## An error of the spmd functions may only tell that another rank is dying.
  patience = double (strcmp (raised.identifier, "cpgpu:spmd"));
  failure = described (raised.identifier, patience, "rank %d: %s", rank, raised.message);
  ## The frames below the user's function are the package's.
  ours = find (endsWith ({raised.stack.file}, "/run_rank.m"), 1);
  failure.stack = [raised.stack(1:min ([ours - 1, end])); failure.stack];
endfunction

function failure = end_of (rank, how, status)
  if (! strcmp (how, "exit") && status > 128)
    signals = SIG ();
    name = [fieldnames(signals)([struct2cell(signals){:}] == status - 128); {"?"}]{1};
    failure = described ("cpgpu:spmd:killed", 0, "rank %d was killed by signal %d (%s)", rank,
                         status - 128, name);
  else
    failure = described ("cpgpu:spmd:exited", 0.5, "rank %d exited%s%s", rank,
                         merge (isnan (status), "", sprintf (" with status %d", status)),
                         merge (strcmp (how, "result"), "", " before its function returned"));
  endif
endfunction

## PATIENCE is how many seconds to wait for better news.
function failure = described (identifier, patience, varargin)
  frames = dbstack ();
  frames = frames(find (! endsWith ({frames.file}, "/follow.m"), 1):end);
  failure = struct ("message", ["cpgpu.spmd: " sprintf(varargin{:})], "identifier", identifier,
                    "stack", frames, "patience", patience);
endfunction

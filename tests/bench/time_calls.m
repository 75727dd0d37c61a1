function time_calls (pattern, file = "calls.txt")
  ## Time the rows of FILE, as calls.py does: name, first run (ms), median (ms), checksum.
  warning ("off", "all");
  table = fileread (fullfile (fileparts (mfilename ("fullpath")), file));
  for package = regexp (table, '^# pkg load (\w+)', "tokens", "lineanchors")
    pkg ("load", package{1}{1});
  endfor
  for line = regexp (table, '^[^#\n].*$', "match", "lineanchors", "dotexceptnewline")
    fields = strsplit (line{1}, " | ");
    [name, inputs, code] = fields{1:3};
    if (isempty (regexp (name, pattern, "once")))
      continue;
    endif
    try
      inputs = vertcat (regexp (inputs, '(\w+)=(\S+)', "tokens"){:});
      values = cellfun (@made, inputs(:,1), inputs(:,2), num2cell (1:rows (inputs))',
                        "UniformOutput", false);
      measure (name, str2func (["@(" strjoin(inputs(:,1)', ", ") ") " code]), values);
    catch problem
      printf ("%s\tfailed: %s\n", name, strtok (problem.message, "\n"));
    end_try_catch
    clear values;
  endfor
endfunction

function x = made (name, size_text, seed)
  dims = str2double (strsplit (regexprep (size_text, '[bcnsu]+$', ""), "x"));
  switch (name)
    case "P"
      x = gpuarray (gallery ("poisson", dims));
    case "I"
      x = 1 + floor (1e6 * scattered (dims, seed));
    case "S"
      x = scattered ([dims dims], seed);
      x = x + x' + dims * eye (dims);
    otherwise
      x = scattered (dims, seed);
      if (any (size_text == "c"))
        x = complex (x, scattered (dims, seed + 9));
      endif
      if (any (size_text == "s"))
        x = single (x);
      elseif (any (size_text == "b"))
        x = x < 0.55;
      elseif (any (size_text == "u"))
        x = uint8 (floor (256 * x));
      endif
  endswitch
  if (any (size_text == "n"))
    x = cp.asarray (x);
  endif
  store (x);
endfunction

function store (x)
  ## A wait leaves a large array pending if it is cheap to compute again. An export does not.
  if (numel (x) >= 8192 && isgpuarray (x) && ! issparse (x))
    cp.cuda.array_interface (x);
  endif
endfunction

function measure (name, work, values)
  device = gpuDevice ();
  ms = [];
  while (numel (ms) < 2 || (numel (ms) < 8 && ms(2) < 200))
    wait (device);
    start = tic ();
    result = work (values{:});
    store (result);
    wait (device);
    ms(end+1) = 1e3 * toc (start);
  endwhile
  printf ("%s\t%.4f\t%.4f\t%.9g\n", name, ms(1), median (ms(2:end)),
          gather (sum (abs (double (gpuarray (result)(:))))));
  fflush (stdout);
endfunction

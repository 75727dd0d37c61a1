function run_bench (parts = "", only = "")
  ## Measure cpgpu beside its peers, and print tables of ratios.
  ##
  ## PARTS names some of: workloads, jax, loops, calls, toolboxes, operations, implicit, crossover,
  ## gradients, networks, ranks, arrayfun, cpu, host.
  ## ONLY is a pattern for the rows.
  ## Each side runs in a process of its own.  Where compiling can show in a figure, the kernel
  ## caches start empty.
  gpu = strcmp (cpgpu.backend (), "cuda");
  wanted = @(part) isempty (parts) || any (strcmp (part, strsplit (parts, {" ", ","})));
  only = merge (isempty (only), ".", only);
  shared = names_in ("workloads", only);
  all_programs = [shared, names_in("programs", only)];
  numpy_forms = names_in ("numpy", only);
  if (gpu && wanted ("workloads"))
    ours = in_octave ("", "time_programs ('gpuarray', 'full', %s)", as_code ([all_programs, numpy_forms]));
    cupy = in_python ("cupy", "programs.py cupy full", all_programs, 'CUPY_CACHE_DIR="$empty"');
    jax = struct ();
    if (wanted ("jax"))
      jax = in_python ("jax", "peers.py jax full", shared);
    endif
    compare_workloads (ours, cupy, jax, all_programs, shared);
    compare_forms (ours, numpy_forms);
  endif
  if (gpu && wanted ("loops"))
    compare_loops (names_in ("loops", only));
    in_octave ("", "time_branching ()");
  endif
  if (gpu && wanted ("calls"))
    compare_calls ("calls.txt", only, "");
  endif
  if (gpu && wanted ("toolboxes"))
    files = strcat ("toolboxes/", {dir(fullfile (here (), "toolboxes", "*.txt")).name});
    ## These time kernels, so each is compiled at its first call, and kept, as CuPy's are.
    settings = ["CPGPU_INTERPRET=0 CPGPU_CACHE_DIR=" quoted(in_build ("cache"))];
    ratios = cellfun (@(file) compare_calls (file, only, settings), files, "UniformOutput", false);
    print_mean ([ratios{:}]);
  endif
  if (gpu && wanted ("operations"))
    ours = in_octave ("", "time_operations (%s)", as_code (only));
    compare_operations (ours, in_python ("cupy", "operations.py", {only}));
  endif
  if (gpu && wanted ("implicit"))
    time_implicit (2, only);
  endif
  for part = {"gradients", "networks", "ranks"}
    if (gpu && wanted (part{1}))
      in_octave ("", "addpath ('%s'); time_%s ()", part{1}, part{1});
    endif
  endfor
  if (gpu && wanted ("crossover"))
    time_crossover ();
  endif
  if (gpu && wanted ("arrayfun"))
    printf ("\n");
    time_arrayfun ();
  endif
  if (wanted ("cpu"))
    compare_with_host (shared);
  endif
  if (wanted ("host"))
    time = @(loaded) in_octave ("CPGPU_BACKEND=cpu", "time_host_code (%d)", loaded).host_code(2);
    times = reshape (arrayfun (time, repmat ([0, 1], 1, 10)), 2, [])';
    printf ("\nHost-only code takes %.3f times as long with the package loaded.\n",
            min (times(:,2)) / min (times(:,1)));
  endif
endfunction

function folder = here ()
  folder = fileparts (mfilename ("fullpath"));
endfunction

function file = in_build (name)
  file = fullfile (here (), "..", "..", "build", name);
endfunction

function names = names_in (folder, only)
  names = regexprep ({dir(fullfile (here (), folder, "*.m")).name}, '\.m$', "");
  names = names(! cellfun ("isempty", regexp (names, only, "once")));
endfunction

function code = as_code (value)
  if (iscell (value))
    code = ["{" strjoin(cellfun (@as_code, value, "UniformOutput", false), ", ") "}"];
  else
    code = ["'" strrep(value, "'", "''") "'"];
  endif
endfunction

function text = quoted (text)
  text = ["'" strrep(text, "'", "'\\''") "'"];
endfunction

function rows = in_octave (environment, varargin)
  ## time_host_code decides for itself whether to load the package.
  code = sprintf (varargin{:});
  package = fileparts (which ("gpuarray"));
  if (! strncmp (code, "time_host_code", 14))
    code = ["addpath (getenv ('PACKAGE')); cpgpu.fallback ('error'); " code];
  endif
  rows = table_from (sprintf ("%s PACKAGE=%s octave-cli --norc --no-history --quiet --eval %s",
                              environment, quoted (package), quoted (code)));
endfunction

function rows = in_python (module, command, arguments, environment = "")
  rows = struct ();
  [missing, ~] = system (["python3 -c 'import importlib.util as u; exit(not u.find_spec(\"" module "\"))' 2>&1"]);
  if (missing)
    printf ("%s is not installed, so its column is empty.\n", module);
  elseif (! isempty (arguments))
    words = strjoin (cellfun (@quoted, arguments, "UniformOutput", false));
    rows = table_from ([environment " python3 -B " command " " words]);
  endif
endfunction

function rows = table_from (command)
  ## A field for each row: first run, median, checksum, peak bytes.
  [~, output] = system (sprintf ('cd %s && empty=$(mktemp -d) && CPGPU_CACHE_DIR="$empty" %s; rm -rf "$empty"',
                                 quoted (here ()), command));
  rows = struct ();
  for line = strsplit (strtrim (output), "\n")
    fields = strsplit (line{1}, "\t");
    [name, peak] = strtok (fields{1}, ".");
    if (numel (fields) == 4)
      rows.(name) = [str2double(fields(2:4)), NaN];
    elseif (strcmp (peak, ".peak") && isfield (rows, name))
      rows.(name)(4) = str2double (fields{2});
    elseif (! isempty (line{1}))
      disp (line{1});
    endif
  endfor
endfunction

function values = row (rows, name)
  values = NaN (1, 4);
  if (isfield (rows, name))
    values = rows.(name);
  endif
endfunction

function word = agreement (name, a, b, limit = 1e-8)
  tolerance = struct ("mlp_train", 1e-5, "randn", 1e-3);
  if (isfield (tolerance, name))
    limit = tolerance.(name);
  endif
  word = {"DIFFER", "equal", ""}{1 + (abs (a(3) - b(3)) <= limit * abs (b(3))) + 2 * isnan (b(1))};
endfunction

function compare_workloads (ours, cupy, jax, names, shared)
  printf ("\n%-16s %8s %8s %7s %7s %7s %9s %6s %8s  %s\n", "workload", "ms", "CuPy ms", "x CuPy",
          "x JAX", "first", "CuPy first", "MiB", "CuPy MiB", "checksums");
  ratios = [];
  for name = names
    [a, b, c] = deal (row (ours, name{1}), row (cupy, name{1}), row (jax, name{1}));
    ratios(end+1) = b(2) / a(2);
    printf ("%-16s %8.2f %8.2f %7.2f %7.2f %7.0f %10.0f %6.1f %8.1f  %s\n", name{1}, a(2), b(2),
            ratios(end), c(2) / a(2), a(1), b(1), [a(4), b(4)] / 2^20, agreement (name{1}, a, b));
  endfor
  printf ("Geometric mean of the first %d: %.2f times CuPy.\n", numel (shared),
          exp (mean (log (ratios(1:numel (shared))))));
  draw_ratios (in_build ("speed.svg"), names, ratios);
endfunction

function compare_loops (names)
  if (isempty (names))
    return;
  endif
  time = @(setting) in_octave (["CPGPU_LOOPS=" setting], "run_workloads ('gpuarray', 'full', %s, 'loops')",
                               as_code (names));
  [ours, untaken] = deal (time ("1"), time ("0"));
  cupy = in_python ("cupy", "loops.py cupy full", names);
  jax = in_python ("jax", "loops.py jax full", names);
  printf ("\n%-16s %8s %9s %7s %7s  %s\n", "loop", "ms", "x untaken", "x CuPy", "x JAX", "checksums");
  for name = names
    [a, b, c, d] = deal (row (ours, name{1}), row (untaken, name{1}), row (cupy, name{1}), row (jax, name{1}));
    printf ("%-16s %8.2f %9.2f %7.2f %7.2f  %s %s %s\n", name{1}, a(2), [b(2), c(2), d(2)] / a(2),
            agreement (name{1}, a, b, 0), agreement (name{1}, a, c), agreement (name{1}, a, d));
  endfor
endfunction

function compare_forms (ours, names)
  for name = names
    [a, b] = deal (row (ours, name{1}), row (ours, name{1}(1:end-3)));
    printf ("%s takes %.2f times as long as its Octave form; checksums %s.\n", name{1}, a(2) / b(2),
            agreement (name{1}, a, b));
  endfor
endfunction

function ratios = compare_calls (file, only, environment)
  ours = in_octave (environment, "time_calls (%s, %s)", as_code (only), as_code (file));
  cupy = in_python ("cupy", "calls.py", {only, file});
  sections = strsplit (fileread (fullfile (here (), file)), "\n# Relatives\n");
  for section = sections
    printf ("\n%-28s %9s %9s %8s  %s\n", "call", "ms", "CuPy ms", "x CuPy", "checksums");
    names = regexp (section{1}, '^\w+', "match", "lineanchors");
    ratios = [];
    for name = names(isfield (ours, names))
      [a, b] = deal (ours.(name{1}), row (cupy, name{1}));
      ratios(end+1) = b(2) / a(2);
      printf ("%-28s %9.3f %9.3f %8.2f  %s\n", name{1}, a(2), b(2), ratios(end),
              agreement (name{1}, a, b, 1e-6));
    endfor
    print_mean (ratios);
  endfor
endfunction

function print_mean (ratios)
  ratios = ratios(isfinite (ratios));
  printf ("Geometric mean of %d: %.2f times CuPy; %d under 0.9.\n", numel (ratios),
          exp (sum (log (ratios)) / numel (ratios)), nnz (ratios < 0.9));
endfunction

function compare_operations (ours, cupy)
  ## The arrays that each moves, of the size that the copy moves two of.
  moved = struct ("add", 3, "sum_all", 1, "sum_columns", 1, "sum_rows", 1, "transpose", 2,
                  "permute", 2, "cumsum_columns", 2, "cumsum_rows", 2);
  printf ("\n%-16s %9s %9s %7s %8s  %s\n", "operation", "ms", "CuPy ms", "x CuPy", "of copy", "checksums");
  for name = fieldnames (ours)'
    [a, b] = deal (ours.(name{1}), row (cupy, name{1}));
    share = "";
    if (isfield (moved, name{1}))
      share = sprintf ("%.0f%%", 50 * moved.(name{1}) * row (cupy, "copy")(2) / a(2));
    endif
    if (! endsWith (name{1}, {"_1x", "_10x"}))
      printf ("%-16s %9.3f %9.3f %7.2f %8s  %s\n", name{1}, a(2), b(2), b(2) / a(2), share,
              agreement (name{1}, a, b));
    endif
  endfor
  for what = {"steps", "elements"}
    growth = row (ours, [what{1} "_10x"]) ./ row (ours, [what{1} "_1x"]);
    printf ("Ten times the %s: %.1f times the time, %.1f times the memory.\n", what{1}, growth([2 4]));
  endfor
endfunction

function compare_with_host (names)
  printf ("\n%-16s %9s %9s %8s  %s\n", "cpu back end", "ms", "Octave ms", "x Octave", "checksums");
  ratios = [];
  for name = names
    time = @(target) row (in_octave ("CPGPU_BACKEND=cpu", "time_programs ('%s', 'full', %s)", target,
                                     as_code (name)), name{1});
    [a, b] = deal (time ("gpuarray"), time ("host"));
    ratios(end+1) = b(2) / a(2);
    printf ("%-16s %9.0f %9.0f %8.2f  %s\n", name{1}, a(2), b(2), ratios(end), agreement (name{1}, a, b));
  endfor
  printf ("Geometric mean: %.2f times Octave.\n", exp (mean (log (ratios(isfinite (ratios))))));
endfunction

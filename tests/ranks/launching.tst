## cpgpu.spmd.  Launches are costly and do not depend on fusion, so most run in one mode.

%!function yes = may_launch ()
%!  yes = fusion_is_on () && ! isempty (__cpgpu_launch__.mpirun ());
%!endfunction

## Calls F with environment variables set, and a temporary folder that must be empty afterwards.
%!function varargout = isolated (f, varargin)
%!  folder = [tempname() " it's $HOME"];
%!  mkdir (folder);
%!  settings = reshape ([{"TMPDIR", folder}, varargin], 2, []);
%!  before = cellfun (@getenv, settings(1,:), "UniformOutput", false);
%!  cellfun (@setenv, settings(1,:), settings(2,:));
%!  unwind_protect
%!    [varargout{1:nargout}] = f ();
%!    assert (readdir (folder), {"."; ".."});
%!  unwind_protect_cleanup
%!    cellfun (@setenv, settings(1,:), before);
%!    cellfun (@unsetenv, settings(1, cellfun ("isempty", before)));
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction

%!function problem = failure_of (varargin)
%!  problem = [];
%!  try
%!    evalc ("cpgpu.spmd (varargin{:});");
%!  catch problem
%!  end_try_catch
%!endfunction

%!function y = carried (x)
%!  [bundle, file] = deal (__cpgpu_launch__.packed ({x}), tempname ());
%!  save ("-binary", file, "bundle");
%!  values = __cpgpu_launch__.unpacked (load (file).bundle);
%!  y = values{1};
%!  delete (file);
%!endfunction

## All that tells one kind of value from another.
%!function about = kind_of (x)
%!  about = {class(x), size(x), __cpgpu_portable__("kinds", {x})};
%!  if (iscell (x))
%!    about{end+1} = cellfun (@kind_of, x, "UniformOutput", false);
%!  elseif (isstruct (x))
%!    about(end+1:end+2) = {fieldnames(x), kind_of(struct2cell (x))};
%!  elseif (isdlarray (x))
%!    about(end+1:end+2) = {dims(x), kind_of(extractdata (x))};
%!  elseif (strcmp (about{3}, "cp"))
%!    about(end+1:end+3) = {x.shape, x.dtype, cp.asnumpy(x)};
%!  else
%!    x = gather (x);
%!    about(end+1:end+4) = {class(x), issparse(x), iscomplex(x), x};
%!  endif
%!endfunction

%!function x = samples ()
%!  host = {[1.5 NaN -Inf], single([1i 2]), int8(magic (3)), intmax("uint64"), true(2, 1, 2), ...
%!          zeros(0, 3), complex(1, 0), sparse([0 2; 3i 0]), 3 * eye(2)};
%!  x = {host, cellfun(@gpuarray, host, "UniformOutput", false), resident(single (1:4)), ["ab"; "cd"], ...
%!       cp.arange(3), cp.asarray(2), cp.zeros([2 1 1], "complex64"), cp.zeros([0 2], "uint16"), ...
%!       dlarray(gpuarray (single ([1 2; 3 4])), "CB"), dlarray([1 2 3]), cell(0, 2), struct(), ...
%!       struct("b", {gpuarray(1); {cp.ones(2)}}, "a", 1), struct("a", cell (0, 3)), repmat(struct (), 2, 1)};
%!endfunction

%!test assert (isequaln (kind_of (carried (samples ())), kind_of (samples ())));

%!test  # objects
%! map = carried (containers.Map ([3 5], {gpuarray(1:2), "b"}));
%! assert ({keys(map), isgpuarray(map(3)), map(5)}, {{3, 5}, true, "b"});
%! a = carried (cupyx.scipy.sparse.csc_matrix (cp.asarray ([1 0; 2 3])));
%! assert ({a.format, cp.asnumpy((a + a).toarray ())}, {"csc", [2 0; 4 6]});
%! assert (cp.asnumpy (carried (cp.poly1d ([1 2])).coeffs), [1 2]);
%! kept = on_path ({"@old_box/old_box.m", "function b = old_box (x)\n b = class (struct ('x', x), 'old_box');\nend";
%!                  "@old_box/inside.m", "function x = inside (b)\n x = b.x;\nend";
%!                  "new_box.m", "classdef new_box\n properties\n x\n end\nend"});
%! assert (isgpuarray (inside (carried (old_box (gpuarray (1))))));
%! box = new_box ();
%! box.x = gpuarray (1);
%! assert (isa (carried (box), "new_box") && isgpuarray (carried (box).x));

%!test  # anonymous functions, among them those whose text Octave itself gets wrong
%! [g, inner, varargin] = deal (gpuarray (1:3), @(x) x * 2, {7, 8});
%! for f = {@() inner(g) + 0.1234567890123456789, @() ['it''s', '\n'], @() {'''', 1.1; [], {}}, @() - -g, ...
%!          @() "\0001'", @() {varargin{:}, g', -g}, @() sprintf('%d''\n', 1), @() cpgpu.grad(@sumsq)(g), ...
%!          @() sprintf("'\\n"), @() ['''', "\n"], @() {[1, []], [], ''}, ...
%!          @() {0b101, [0x10 0x1F], 0xFFFFFFFFFFFFFFFF, uint64(18446744073709551613)}, @() feval(@(g) g, 1), @pi, @() cp.sum(g)}
%!   assert (isequal (kind_of (carried (f{1}) ()), kind_of (f{1} ())), func2str (f{1}));
%! endfor
%! assert (carried (cpgpu.grad (@(x) sum (x .^ 2))) ([1 2]), [2 4]);

%!error <cpgpu.spmd: give the number of ranks and a function> cpgpu.spmd (1)
%!test
%! for n = {0, -1, 1.5, NaN, Inf, [], [1 2], "2", 2i, {2}, true}
%!   assert (failure_of (n{1}, @pi).message, "cpgpu.spmd: N must be a positive whole number");
%! endfor
%!error <F must be a function handle or the name> cpgpu.spmd (1, "pi; exit")
%!error <F must be a function handle or the name> cpgpu.spmd (1, 3)
%!error <class onCleanup cannot go to another process> cpgpu.spmd (1, @disp, {onCleanup(@() 1)})
%!error <class parallel.gpu.RandStream cannot go> cpgpu.spmd (1, @disp, parallel.gpu.RandStream ("Philox"))
%!error <the nested function inner cannot go>
%! kept = on_path ({"outer.m", "function f = outer ()\n f = @() inner ();\n function inner ()\n end\nend"});
%! cpgpu.spmd (1, outer ());
%!error <too many for this machine|need mpirun> cpgpu.spmd (1e6, @pi)

%!function [seen, given] = look_around (functions, given)
%!  printf ("rank %d\nof %d, unfinished", spmdIndex (), spmdSize ());
%!  [~, seen.least] = cpgpu.auto ();
%!  seen.place = {pwd(), path(), cpgpu.fallback(), version(), which("__cpgpu__"), warning("query", "a:b")};
%!  seen.values = cellfun (@(f) f (spmdIndex ()), functions, "UniformOutput", false);
%!  seen.nested = failure_of (1, @pi).identifier;
%!  seen.random = [rand(), gather(rand (1, "gpuArray"))];
%!  seen.sum = spmdPlus (gpuarray (spmdIndex ()));
%!  if (exist ("hann"))
%!    seen.signal = pkg ("list", "signal"){1}.loaded;
%!  endif
%!endfunction

%!testif ; may_launch ()
%! [kept, folder] = on_path ({"offer.m", ["function f = offer ()\n g = gpuarray (5);\n", ...
%!                             " f = {@sub, @hidden, @(x) sub (x) + seven + hidden (g), @(x) cellfun (@sub, {x})};\n", ...
%!                             "end\nfunction y = sub (x)\n y = hidden (x) + seven;\nend\n", ...
%!                             "function y = seven ()\n y = 7;\nend"];
%!                            "private/hidden.m", "function y = hidden (x)\n y = 10 * x;\nend";
%!                            "it's here/near.m", "function y = near (x)\n y = -x;\nend"});
%! [home, mode, loaded] = deal (pwd (), cpgpu.fallback ("error"), ! isempty (pkg ("list", "signal")));
%! unwind_protect
%!   cd ([folder "/it's here"]);
%!   warning ("off", "a:b", "local");
%!   if (loaded)
%!     pkg load signal;
%!   endif
%!   functions = [offer(), {@near}];
%!   run = @() automatically (1000, @cpgpu.spmd, 2, @look_around, functions, samples ());
%!   output = evalc ("[seen, given] = isolated (run);");
%!   place = {pwd(), path(), "error", version(), which("__cpgpu__"), warning("query", "a:b")};
%! unwind_protect_cleanup
%!   cd (home);
%!   cpgpu.fallback (mode);
%! end_unwind_protect
%! assert (size (seen), [1 2]);
%! for k = 1:2
%!   assert (any (regexp (output, sprintf ('\\[%d\\] rank %d\n.*\\[%d\\] of 2, unfinished\n', k, k, k))), output);
%!   assert ({seen{k}.least, seen{k}.place, seen{k}.nested}, {1000, place, "cpgpu:spmd:nested"});
%!   assert (cellfun (@gather, seen{k}.values), [10*k+7, 10*k, 10*k+64, 10*k+7, -k]);
%!   assert (isgpuarray (seen{k}.sum) && seen{k}.sum == 3);
%!   assert (! loaded || seen{k}.signal);
%!   assert (isequaln (kind_of (given{k}), kind_of (samples ())));
%! endfor
%! assert (seen{1}.random != seen{2}.random);

%!function nothing ()
%!endfunction

%!function y = if_asked ()
%!  if (nargout > 0)
%!    y = 1;
%!  endif
%!endfunction

%!testif ; fusion_is_on ()  # with no output asked for, there is one only if the function gives it
%! assert (evalc ("cpgpu.spmd (1, @if_asked)"), "");
%! cpgpu.spmd (1, @() 7);
%! assert (ans, {7});

%!testif ; fusion_is_on ()  # one rank needs no MPI
%! [kept, folder] = on_path (cell (0, 2));
%! for name = {"sh", "env", "setsid", "mkdir", "mv", "rm", "sleep"}
%!   symlink (file_in_path (getenv ("PATH"), name{1}), [folder "/" name{1}]);
%! endfor
%! assert (isolated (@() cpgpu.spmd (1, "nothing"), "PATH", folder), {[]});
%! if (! isfolder ("/usr/lib64/openmpi"))
%!   problem = isolated (@() failure_of (2, @pi), "PATH", folder);
%!   assert (any (regexp (problem.message, "2 ranks need mpirun.*install Open MPI")));
%!   report = in_new_octave ("setenv ('PATH', getenv ('CPGPU_MPI')); cpgpu.doctor ()",
%!                           "CPGPU_BACKEND", "none", "CPGPU_MPI", folder);
%!   assert (any (regexp (report, '\nMPI +CPGPU_MPI names no.*\nlauncher of ranks +none.*install Open MPI')), report);
%! endif

%!testif ; may_launch ()
%! report = in_new_octave ("cpgpu.doctor ()", "CPGPU_BACKEND", "none");
%! assert (any (regexp (report, '\nMPI +/\S*libmpi.*\nNCCL +\S.*\nlauncher of ranks +/')), report);

%!test  # a launcher that fails
%! problem = isolated (@() failure_of (2, @pi), "CPGPU_MPIRUN", "ls -- /no;$(where)");
%! assert (any (regexp (problem.message, 'launcher ended with status 2 before rank 1.*/no;\$\(where\)')));
%! problem = isolated (@() failure_of (2, @pi), "CPGPU_MPIRUN", "no-such-launcher -x");
%! assert (problem.message, "cpgpu.spmd: CPGPU_MPIRUN names no-such-launcher, which was not found");

## The numbers of each rank's process, its shell, the launcher and a child go in FILE.  Then the last
## rank does ACT, while the first waits for it and any others are busy.
%!function trouble (file, act)
%!  launcher = regexp (fileread (sprintf ("/proc/%d/status", getppid ())), 'PPid:\s*(\d+)', "tokens"){1}{1};
%!  child = system ("exec sleep 100", false, "async");
%!  pids = spmdCat ([getpid(), getppid(), str2double(launcher), child]);
%!  if (spmdIndex () == spmdSize ())
%!    dlmwrite (file, pids, "precision", 10);
%!    act ();
%!  elseif (spmdIndex () == 1)
%!    spmdBarrier ();
%!  endif
%!  pause (100);
%!endfunction

## One that has ended, and that init has yet to reap, has no folder.
%!function yes = are_gone (file)
%!  yes = ! any (arrayfun (@(pid) isfolder (sprintf ("/proc/%d/cwd", pid)), dlmread (file)));
%!endfunction

%!testif ; may_launch ()
%! [kept, folder] = on_path (cell (0, 2));
%! cases = {3, @() error("my:id", "it's 100%% \\n"), "my:id",             'rank 3: it''s 100% \\n$';
%!          2, @() exit(3),                          "cpgpu:spmd:exited", "rank 2 exited.* before its function";
%!          2, @() exit(0),                          "cpgpu:spmd:exited", "rank 2 exited.* before its function";
%!          2, @() kill(getpid (), SIG ().KILL),     "cpgpu:spmd:killed", 'rank 2 was killed by signal 9 \(KILL\)'};
%! home = cd (folder);
%! unwind_protect
%!   for row = cases'
%!     problem = isolated (@() failure_of (row{1}, @trouble, "pids", row{2}));
%!     assert (problem.identifier, row{3});
%!     assert (any (regexp (problem.message, ["^cpgpu.spmd: " row{4}])), "%s", problem.message);
%!     assert (are_gone ("pids"));
%!     assert (readdir ("."), {"."; ".."; "pids"});
%!   endfor
%! unwind_protect_cleanup
%!   cd (home);
%! end_unwind_protect

## The signal is sent once the caller has shown the rank's output, which so cannot wait for the end.
%!function signal_caller (pid, signal)
%!  disp ("under way");
%!  while (! any (strfind (fileread ("log"), "[2] under way")))
%!    pause (0.01);
%!  endwhile
%!  kill (pid, signal);
%!endfunction

## Types the call and its functions at the prompt of another Octave.
%!function log = signalled (signal)
%!  [kept, folder] = on_path (cell (0, 2));
%!  texts = __cpgpu_portable__ ("defined");
%!  write_files (folder, {"typed", [texts.trouble, texts.signal_caller, ...
%!    "x = gpuarray (1:3); me = getpid ();\n", ...
%!    sprintf("x = cpgpu.spmd (2, @trouble, 'pids', @() signal_caller (me, %d));\n", signal), ...
%!    "printf ('<%d %d>', sum (x), numel (readdir (tempdir ())));\n"]});
%!  octave = __cpgpu_launch__.quoted ({[OCTAVE_EXEC_HOME() "/bin/octave-cli"], "--norc", "--no-history", "--quiet", ...
%!                                     "--interactive", "--no-line-editing", "--path", fileparts(which ("__cpgpu__"))});
%!  [~, ~] = system (["cd " __cpgpu_launch__.quoted({folder}) " && exec " octave " <typed >log 2>&1"]);
%!  log = fileread ([folder "/log"]);
%!  ## Nothing waits for a killed caller's ranks.
%!  for tries = 1:500 * (signal == SIG ().KILL)
%!    if (numel (readdir (tempdir ())) > 3)
%!      pause (0.02);
%!    endif
%!  endfor
%!  assert (are_gone ([folder "/pids"]), log);
%!  assert (readdir (folder), {"."; ".."; "log"; "pids"; "typed"});
%!endfunction

%!testif ; may_launch ()
%! log = isolated (@() signalled (SIG ().INT));
%! assert (any (strfind (log, "<6 3>")), log);
%!testif ; may_launch ()
%! log = isolated (@() signalled (SIG ().KILL));
%! assert (! any (strfind (log, "<6")), log);

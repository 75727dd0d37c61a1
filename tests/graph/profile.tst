## cpgpu.profile, cpgpu.explain and cpgpu.compare.

## Profiles a script with these lines, in a folder whose name needs quoting.
%!function [result, table, trace, counts, file] = profiled (varargin)
%!  folder = [tempname() ' "a\b"'];
%!  mkdir (folder);
%!  file = [folder "/work.m"];
%!  stream = fopen (file, "w");
%!  fprintf (stream, "%s\n", varargin{:});
%!  fclose (stream);
%!  mode = cpgpu.fallback ("allow");
%!  unwind_protect
%!    cpgpu.profile ("on");
%!    counts = counted (@() run_script (file));
%!    cpgpu.profile ("off");
%!    result = cpgpu.profile ("report");
%!    table = evalc ("cpgpu.profile ()");
%!    cpgpu.profile ("trace", [folder "/trace.json"]);
%!    trace = jsondecode (fileread ([folder "/trace.json"])).traceEvents;
%!  unwind_protect_cleanup
%!    cpgpu.profile ("off");
%!    cpgpu.fallback (mode);
%!    confirm_recursive_rmdir (false, "local");
%!    [~] = rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction

%!function done = run_script (file)
%!  source (file);
%!  done = true;
%!endfunction

%!function row = on_line (result, line)
%!  row = result.lines(strcmp ({result.lines.("function")}, "work") & [result.lines.line] == line);
%!endfunction

%!testif ; fusion_is_on ()
%! [result, table, trace, counts, file] = profiled ("x = gpuarray (rand (60));",
%!                                                  "y = exp (-x .* x) + 1;",
%!                                                  "z = y * y;",
%!                                                  "gather (median (z));",
%!                                                  "w = erfcinv (x); hess (x);");
%! for name = {"launches", "compiles", "fallbacks", "bytes_uploaded", "bytes_downloaded"}
%!   assert ([result.total.(name{1}), sum([result.lines.(name{1})])], counts.(name{1}) * [1 1]);
%! endfor
%! assert ({on_line(result, 1).file, on_line(result, 1).bytes_uploaded}, {file, 28800});
%! assert ([on_line(result, 2).launches, on_line(result, 3).launches], [1 1]);
%! assert ([on_line(result, 2).device_seconds, on_line(result, 3).device_seconds] > 0);
%! assert (on_line (result, 4).launches > 0 && on_line (result, 4).waits > 0);
%! assert (on_line (result, 5).fallback_names, {"hess"});
%! assert (on_line (result, 5).fallback_seconds > 0);
%! assert (! isempty (regexp (table, 'work.m:5 [^\n]* 1 in [^\n]*hess', "once")));
%! slices = [trace{3:end}];
%! products = slices(strcmp ({slices.name}, "matrix product"));
%! assert ([products.tid], [1 2]);
%! assert ({products(2).args.line, products(2).args.file}, {"work.m:3", file});
%! assert (products(2).dur, 1e6 * on_line (result, 3).device_seconds, 0.01);

%!test
%! result = profiled ("x = gpuarray (magic (80) + 1e4 * eye (80));", "a = fft (x);", "b = inv (x);", "c = sort (x(:));",
%!                    "d = gpuarray (speye (80)) * x;", "for k = 1:1200, gather (x(1:2)); endfor",
%!                    "wait (gpuDevice ());");
%! assert (arrayfun (@(line) on_line (result, line).launches, 2:5) > 0);
%! assert ([on_line(result, 6).waits, on_line(result, 6).bytes_downloaded], [1200, 19200]);

## `counted` waits before and after the script, and counts only the second wait.
%!testif ; fusion_is_on ()
%! [result, ~, ~, counts] = profiled ("x = gpuarray ([4 9 16]) + 1;", "wait (gpuDevice ());",
%!                                    "gather (x);", "gather (sum (x));", "isreal (sqrt (x - 2));",
%!                                    "s = cp.cuda.Stream (); s.synchronize ();");
%! assert (arrayfun (@(line) on_line (result, line).waits, 2:6), [1 1 1 1 1]);
%! assert ([counts.waits, result.total.waits], [6 7]);

%!function y = halved (y)
%!  while (y > 1)
%!    y /= 2;
%!  endwhile
%!endfunction

%!test
%! x = gpuarray ([3 20 100]);
%! assert (counted (@() arrayfun (@(y) y / 2, x)).waits, 1);
%! assert (counted (@() arrayfun (@halved, x)).waits, 2);
%! assert (counted (@() cp.to_dlpack (x)).waits, 2);

%!test
%! before = cpgpu.stats ().waits;
%! wait (gpuDevice ());
%! assert (cpgpu.stats ().waits, before + 1);

%!test
%! cpgpu.profile ("on");
%! assert (cpgpu.profile ("status"));
%! cpgpu.profile ("off");
%! gather (gpuarray (1:3) + 1);
%! result = cpgpu.profile ("report");
%! assert ({cpgpu.profile("status"), size(result.lines), result.total.launches}, {false, [0 1], 0});
%! assert (any (strfind (evalc ("cpgpu.profile ()"), "total")));

%!testif ; has_toolkit () && fusion_is_on ()
%! listener = tempname ();
%! assert (system (["cc -shared -fPIC $(sh tools/find-cuda includes \"$(sh tools/find-cuda)\" | sed s/^/-I/) " ...
%!                  "tests/support/native/nvtx_listener.c -o '" strrep(listener, "'", "'\\''") "'"]), 0);
%! output = in_new_octave ('x = gpuarray (eye (3) + 1); cpgpu.profile ("on"); gather (x + 1);',
%!                         "NVTX_INJECTION64_PATH", listener);
%! delete (listener);
%! assert (any (strfind (output, "[elementwise (command line)]\n[download (command line)]\n")));
%! assert (! any (strfind (output, "upload")));

%!error <cpgpu.profile: the action must be> cpgpu.profile ("begin")
%!error <"trace" takes the name of a file> cpgpu.profile ("trace")
%!error <cpgpu.profile: cannot write> cpgpu.profile ("trace", [tempname() "/absent/trace.json"])

## Checks that explaining G is free, and foretells its launches.
%!function reasons = foretold (g)
%!  before = cpgpu.stats ();
%!  kernels = cpgpu.explain (g, "source");
%!  assert (cpgpu.explain (g, "source"), kernels);
%!  assert (cpgpu.stats (), before);
%!  gather (g);
%!  assert (cpgpu.stats ().launches - before.launches, numel (kernels));
%!  reasons = strjoin (arrayfun (@(kernel) strjoin ({kernel.stores.reason}, " + "), kernels,
%!                               "UniformOutput", false), "; ");
%!endfunction

%!function y = differences (y)
%!  y = y(2:end, :) - y(1:end-1, :);
%!endfunction

%!testif ; fusion_is_on ()
%! x = gpuarray (magic (20));
%! wait (gpuDevice ());
%! assert (foretold (x), "");
%! assert (foretold (x(:, 2)), "");
%! assert (foretold (exp (-x) + 1), "it was asked for");
%! assert (foretold (sum (x .* x) + 1), "a reduction ends its kernel + it was asked for");
%! assert (foretold (differences (exp (-x))), "it is read at several offsets; it was asked for");
%! assert (strtok (foretold (sqrt (x)(1:3)), ","), "only part of it is read");
%! y = x + 1;
%! assert (foretold (y * 2), "a variable holds it + it was asked for");
%! assert (foretold (reshape (sum (x), 4, 5)), "a reduction ends its kernel");
%! assert (foretold (cp.asarray (x) + 1), "it was asked for");
%! v = gpuarray (rand (300, 1));
%! assert (strtok (foretold (sin (exp (v)) + v'), ";"), "it is costly, and broadcasting would repeat it");
%! d = v - v';
%! assert (foretold (sum (d)), "it was asked for");
%! assert (any (strfind (foretold (max (d)), "computed once already")));

%!testif ; fusion_is_on ()
%! g = sum (log (gpuarray (single (magic (4)))), 2);
%! kernel = cpgpu.explain (g);
%! assert ({kernel.kind, kernel.elements, kernel.operations, kernel.inputs, kernel.checks_domain},
%!         {"reduction", 16, {"log", "sum"}, 1, true});
%! assert ({kernel.stores.size, kernel.stores.type, kernel.source}, {[4 1], "float32", ""});
%! text = evalc ('cpgpu.explain (g, "source")');
%! assert (any (strfind (text, "stores sum (4x1 float32): it was asked for")));
%! assert (any (strfind (text, "cpg_log_f32")));
%! assert (gather (g), sum (log (single (magic (4))), 2), -1e-6);
%!assert (evalc ("cpgpu.explain (gpuarray (magic (3)))"), "No kernel is needed.\n")
%!error <cpgpu.explain: G must be a full gpuarray> cpgpu.explain (1)
%!error <the only option is "source"> cpgpu.explain (gpuarray (1), "ptx")

%!function [total, extra] = nested (data, n)
%!  assert (! isgpuarray (n) && isgpuarray (data.x) == isgpuarray (data.parts{1}));
%!  total = sum (data.x(1:n)) + data.parts{1} + rand ();
%!  extra = struct ("label", data.parts{2}, "values", {{data.x > 0, 1}, 2});
%!endfunction

%!test
%! result = cpgpu.compare (@nested, struct ("x", rand (9), "parts", {{[1 2], "text"}}), 5);
%! assert ({result.agrees, result.difference}, {true, ""});
%! assert (result.speedup, result.host_seconds / result.device_seconds);
%! assert ([result.profile.total.launches > 0, result.profile.total.bytes_uploaded], [true 0]);

%!test
%! difference = @(f) getfield (cpgpu.compare (f, [1 2 NaN]), "difference");
%! assert (difference (@(x) {1, struct("a", x + isgpuarray (x))}),
%!         "output 1{2}.a differs by 0.5 of its largest element");
%! assert (difference (@(x) x(1:1 + isgpuarray (x))),
%!         "output 1 is a 1x1 double on the host, but a 1x2 double on the device");
%! assert (difference (@(x) x + 1e-12 * isgpuarray (x)), "");
%! assert (difference (@(x) x * [1 NaN](1 + isgpuarray (x))),
%!         "output 1 differs by Inf of its largest element");

%!test
%! mode = cpgpu.fallback ();
%! text = evalc ("cpgpu.compare (@(x) hess (x), rand (9))");
%! assert (! isempty (regexp (text, "agree exactly.*speed-up.*648 bytes up, 648 down; hess ran")));
%! fail ("cpgpu.compare (@(x) x(1:1 + 9 * isgpuarray (x)), [1 2])", "out of bound");
%! assert ({cpgpu.fallback(), cpgpu.profile("status")}, {mode, false});
%!error <cpgpu.compare: F must be a function handle> cpgpu.compare ("sum", 1)

%!test  # when single would pay
%! setting = getenv ("CPGPU_SINGLE_DOUBLE_RATIO");
%! restore = onCleanup (@() setenv ("CPGPU_SINGLE_DOUBLE_RATIO", setting));
%! x = rand (99);
%! ##       ratio  function                          argument        advised
%! cases = {"32",  @(x) exp (x),                     x,              true
%!          "2",   @(x) exp (x),                     x,              false
%!          "32",  @(x) 0.1 * exp (x),               single(x),      false
%!          "32",  @(x) x * x,                       x,              true
%!          "32",  @(x) x * x,                       single(x),      false
%!          "32",  @(x) arrayfun (@(e) e * e, x),    x(1:99),        true
%!          "32",  @(x) x * 1.2 + 1,                 uint8(99 * x),  false
%!          "32",  @(x) uint8 (sqrt (double (x))),   uint8(99 * x),  true};
%! for row = cases'
%!   setenv ("CPGPU_SINGLE_DOUBLE_RATIO", row{1});
%!   result = cpgpu.compare (row{2:3});
%!   assert (isempty (result.single_advice) != row{4}, func2str (row{2}));
%! endfor
%! assert (any (strfind (evalc ("cpgpu.compare (@exp, x)"), "100% of the work was in double, at which this device is 32 times")));

%!test  # a line is also charged with what the functions that it calls do
%! kept = on_path ({"inner_step.m", "function y = inner_step (x)\n y = gather (x + 1);\nend"});
%! [result, table] = profiled ("x = gpuarray (rand (9));", "inner_step (x);", "inner_step (x); inner_step (x);");
%! inner = result.lines(strcmp ({result.lines.("function")}, "inner_step"));
%! outer = result.callers(strcmp ({result.callers.("function")}, "work"));
%! assert ({inner.line, inner.waits, sortrows([outer.line; outer.waits]')}, {2, 3, [2 1; 3 2]});
%! assert (any (regexp (table, "with its calls.*work.m:3")));

%!test  # a script, which clears, times itself, and has its own cpgpu.auto
%! kept = on_path ({"unedited.m", ["clear; cpgpu.auto ('on', 100); tic;\nx = rand (70);\n", ...
%!                                  "for k = 1:30, y = hess (x + k); end\nt = toc, z = max (y(:) + x(:));"]
%!                  "a_function.m", "% Help.\nfunction a_function ()\nend"});
%! result = cpgpu.compare ("unedited");
%! assert ({result.agrees, numel(result.advice), cpgpu.auto()}, {true, 3, "off"});
%! assert (any (regexp ([result.advice{:}], "unedited, line 3, [^:]*: [^;]*; hess ran on the host")));
%! fail ("cpgpu.compare ('a_function')", "or the name of a script");

%!test
%! kept = on_path ({"uneven.m", "x = ones (400) + 1; before = cpgpu.stats ().launches;\ngather (x);\nn = cpgpu.stats ().launches > before; clear before"});
%! assert (any (strfind (evalc ("cpgpu.compare ('uneven.m')"), merge (fusion_is_on (), "DIFFER: n differs", "agree"))));

## Whole networks: the one in the manual, and the benchmark's against PyTorch.

## The folder of a python3 that has the module, or "".
%!function folder = python_with (module, pythons = {"build/python/bin/python3", "python3"})
%!  probe = sprintf ("import importlib.util as u, sys; assert u.find_spec('%s'); print(sys.executable)", module);
%!  for python = pythons
%!    [missing, file] = system (sprintf ('%s -c "%s" 2>/dev/null', python{1}, probe));
%!    folder = merge (missing, "", fileparts (file));
%!    if (! missing)
%!      return;
%!    endif
%!  endfor
%!endfunction

%!function varargout = from_benchmark (name, varargin)
%!  folder = fullfile (pwd (), "tests", "bench", "networks");
%!  addpath (folder);
%!  restore = onCleanup (@() rmpath (folder));
%!  [varargout{1:max (nargout, 1)}] = feval (name, varargin{:});
%!endfunction

%!testif ; fusion_is_on () && ! isempty (python_with ("sklearn"))
%! code = regexp (fileread ("docs/networks.md"), '<!-- not run -->\n```octave\n(.*?)```', "tokens",
%!                "once"){1};
%! assert (any (strfind (code, "epoch = 1:10")));
%! output = in_new_octave (["1;\n", strrep(code, "epoch = 1:10", "epoch = 1:2")],
%!                         "PATH", [python_with("sklearn"), pathsep(), getenv("PATH")]);
%! assert (str2double (regexp (output, 'accuracy = (\S+)', "tokens", "once")) > 0.85);

%!test
%! ## It learns, gives the same bits again, and a step neither waits nor uploads.
%! train = @(steps) from_benchmark ("train_small_network", "double", 8, 10, 2, steps, 2);
%! [few, ~, losses] = counted (train, 2);
%! [many, ~, later] = counted (train, 4);
%! assert (later(1), losses(2));
%! assert (diff ([losses, later(2)]) < 0);
%! assert ([many.waits, many.bytes_uploaded], [few.waits, few.bytes_uploaded]);

%!testif ; fusion_is_on () && ! isempty (python_with ("torch", {"python3"}))
%! ## PyTorch adds Adam's epsilon after the correction, which shows where a gradient is tiny.
%! network = {"double", 8, 10, 2, 1, 4};
%! [~, losses] = from_benchmark ("train_small_network", network{:});
%! theirs = from_benchmark ("train_in_torch", network)(2:end);
%! assert (losses, theirs, [1e-12, 1e-4, 1e-4, 1e-4]);

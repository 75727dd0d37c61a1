## Whole networks: the one in the manual, and the benchmark's against PyTorch.

## The folder of a Python module, or "".
%!function folder = folder_of (module, pythons = {"build/python/bin/python3", "python3"})
%!  probe = sprintf ("import importlib.util as u; print(u.find_spec('%s').origin)", module);
%!  for python = pythons
%!    [missing, file] = system (sprintf ('PYTHONPATH="build/digits:$PYTHONPATH" %s -c "%s" 2>/dev/null',
%!                                       python{1}, probe));
%!    folder = merge (missing, "", fileparts (file));
%!    if (! missing)
%!      return;
%!    endif
%!  endfor
%!endfunction

## CPGPU_DIGITS, or scikit-learn's file. With neither it is "", and the reason is printed.
%!function file = digits_file ()
%!  file = getenv ("CPGPU_DIGITS");
%!  if (isempty (file) && ! isempty (folder = folder_of ("sklearn")))
%!    file = fullfile (folder, "datasets", "data", "digits.csv.gz");
%!  elseif (isempty (file))
%!    disp ("skipped: the digits need scikit-learn, or its digits.csv.gz in CPGPU_DIGITS");
%!  endif
%!endfunction

%!function varargout = from_benchmark (name, varargin)
%!  folder = fullfile (pwd (), "tests", "bench", "networks");
%!  addpath (folder);
%!  restore = onCleanup (@() rmpath (folder));
%!  [varargout{1:max (nargout, 1)}] = feval (name, varargin{:});
%!endfunction

%!testif ; fusion_is_on () && ! isempty (digits_file ())
%! code = regexp (fileread ("docs/gradients.md"), '<!-- not run -->\n```octave\n(.*?)```', "tokens",
%!                "once"){1};
%! assert (any (strfind (code, "epoch = 1:10")));
%! output = in_new_octave (["1;\n", strrep(code, "epoch = 1:10", "epoch = 1:2")],
%!                         "CPGPU_DIGITS", digits_file ());
%! assert (str2double (regexp (output, 'accuracy = (\S+)', "tokens", "once")) > 0.85);

%!test
%! ## It learns, gives the same bits again, and a step neither waits nor uploads.
%! train = @(steps) from_benchmark ("train_small_network", "double", 8, 10, 2, steps, 2);
%! [few, ~, losses] = counted (train, 2);
%! [many, ~, later] = counted (train, 4);
%! assert (later(1), losses(2));
%! assert (diff ([losses, later(2)]) < 0);
%! assert ([many.waits, many.bytes_uploaded], [few.waits, few.bytes_uploaded]);

%!testif ; fusion_is_on () && ! isempty (folder_of ("torch", {"python3"}))
%! ## PyTorch adds Adam's epsilon after the correction, which shows where a gradient is tiny.
%! network = {"double", 8, 10, 2, 1, 4};
%! [~, losses] = from_benchmark ("train_small_network", network{:});
%! theirs = from_benchmark ("train_in_torch", network)(2:end);
%! assert (losses, theirs, [1e-12, 1e-4, 1e-4, 1e-4]);

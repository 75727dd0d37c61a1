## cpgpu.doctor ()
## [PASSED, ADVICE] = cpgpu.doctor ()
##
## Print what cpgpu found on this machine, run a short self-check, and say what to
## fix.  The check compares one small result from each library with the host's.
##
## PASSED tells whether every check passed, on whichever back end is in use.
## ADVICE is a cell of the things to fix, such as the reason why no GPU is used.
##
## Example:
##   cpgpu.doctor ()
##
## See also: gpuDevice, cpgpu.backend, cpgpu.compare.

function [passed, advice] = doctor ()
  show ("Octave", "%s", OCTAVE_VERSION ());
  show ("cpgpu", "%s", __cpgpu_package__.folder ());
  [started, about_device] = examine_device ();
  [faults, about_cuda, toolkit] = deal ({}, {}, "");
  if (started && strcmp (cpgpu.backend (), "cuda"))
    toolkit = __cpgpu__ ("toolkit_folder");
    show ("toolkit", "%s", toolkit);
    about_cuda = [examine_prebuilt(), {examine_cache(), examine_cudss(), examine_cudnn()}];
  endif
  if (started)
    examine_curand ();
  endif
  examine_ranks ();
  if (started)
    faults = self_check ();
  endif
  to_fix = [{about_device, examine_cuda_home(toolkit), __cpgpu_package__.clash()}, faults, about_cuda];
  to_fix = unique (to_fix(! cellfun ("isempty", to_fix)), "stable");

  if (isempty (to_fix))
    printf ("\nThere is nothing to fix.\n");
  else
    printf ("\nTo fix:\n%s", sprintf ("- %s\n", to_fix{:}));
  endif
  if (nargout > 0)
    [passed, advice] = deal (started && isempty (faults), to_fix);
  endif
endfunction

function show (title, varargin)
  printf ("%-22s %s\n", title, sprintf (varargin{:}));
endfunction

function [started, advice] = examine_device ()
  [started, advice] = deal (false, "");
  try
    device = __cpgpu__ ("describe_device");
  catch problem
    show ("back end", "none");
    advice = problem.message(index (problem.message, ": ") + 2:end);
    return;
  end_try_catch
  started = true;
  show ("back end", "%s", cpgpu.backend ());
  if (strcmp (cpgpu.backend (), "cuda"))
    show ("GPU", "%s, compute capability %s", device.Name, device.ComputeCapability);
    show ("CUDA", "driver %.1f, toolkit %.1f", device.DriverVersion, device.ToolkitVersion);
  elseif (strcmp (getenv ("CPGPU_BACKEND"), "cpu"))
    advice = "no GPU is used, since CPGPU_BACKEND is \"cpu\"; unset it and restart Octave";
  else
    advice = __cpgpu__ ("gpu_trouble");
    advice = ["no GPU is used: " merge(isempty (advice), "restart Octave to use it", advice)];
  endif
  show ("memory", "%.1f of %.1f GiB free", device.AvailableMemory / 2^30, device.TotalMemory / 2^30);
  penalty = __cpgpu__ ("double_penalty");
  if (penalty > 0)
    show ("doubles", "%d times slower than singles here; use single if 7 digits are enough", penalty);
  endif
endfunction

function advice = examine_cuda_home (in_use)
  [advice, home] = deal ("", regexprep (getenv ("CUDA_HOME"), '(?<=.)/$', ""));
  if (! isempty (home) && ! strcmp (home, in_use))
    for reason = __cpgpu_package__.find_cuda ("trouble", home)
      advice = sprintf ("CUDA_HOME (%s) cannot be used, since %s; correct it or unset it", home, reason{1});
    endfor
  endif
endfunction

function advice = examine_prebuilt ()
  [has_kernels, has_interpreter, has_sort] = __cpgpu__ ("prebuilt");
  names = {"common kernels", "the interpreter of small work", "CUB's sort"};
  found = [has_kernels, has_interpreter, has_sort];
  show ("prebuilt for this card", "%s", merge (any (found), strjoin (names(found), ", "), "nothing"));
  advice = {};
  if (! all (found))
    advice = {sprintf("%s slower, for want of %s; install cpgpu again on this machine, with a toolkit that has nvcc and CUB",
                      merge (has_sort, "first runs are", "sorts and first runs are"), strjoin (names(! found), ", "))};
  endif
endfunction

function advice = examine_cache ()
  [folder, advice] = __cpgpu__ ("cache_folder");
  show ("kernel cache", "%s", folder);
  if (! isempty (advice))
    advice = ["kernels are compiled anew by each Octave, with no cache: " advice];
  endif
endfunction

## Such a library is optional, so only a setting that names a wrong one needs fixing.
function advice = examine_library (name, job, otherwise_by, wheel)
  variable = ["CPGPU_" upper(name)];
  [advice, setting] = deal ("", getenv (variable));
  [file, trouble] = __cpgpu__ (["find_" name]);
  if (isempty (trouble))
    show (job, "%s", file);
  elseif (isempty (setting))
    show (job, ["%s, since %s; to add it: pip install " wheel], otherwise_by, trouble,
          fix (__cpgpu__ ("describe_device").ToolkitVersion));
  else
    show (job, "%s, since %s", otherwise_by, trouble);
    advice = merge (strcmp (setting, "0"), "", [trouble "; correct " variable " or unset it"]);
  endif
endfunction

function advice = examine_cudss ()
  advice = examine_library ("cudss", "sparse solver", "the host's", "--no-deps nvidia-cudss-cu%d==0.7.1.6");
endfunction

function advice = examine_cudnn ()
  advice = examine_library ("cudnn", "networks", "portable routines", "nvidia-cudnn-cu%d");
endfunction

## Only cp.random.RandomState and Sobol sequences need it, so its absence is nothing to fix.
function examine_curand ()
  [file, trouble] = __cpgpu__ ("find_curand");
  show ("cuRAND", "%s", [file, trouble]);
endfunction

## One rank needs none of these, so their absence is nothing to fix either.
function examine_ranks ()
  found = __cpgpu_ranks__ ("libraries");
  for [library, name] = struct ("MPI", found.mpi, "NCCL", found.nccl)
    if (isempty (library.trouble))
      show (name, "%s (%s)", library.path, library.version);
    else
      show (name, "%s", library.trouble);
    endif
  endfor
  [launcher, remedy] = __cpgpu_launch__.mpirun ();
  if (! isempty (getenv ("CPGPU_MPIRUN")))
    launcher = [getenv("CPGPU_MPIRUN") ", as CPGPU_MPIRUN asks"];
  elseif (isempty (launcher))
    launcher = ["none, so cpgpu.spmd runs only one rank; " remedy];
  endif
  show ("launcher of ranks", "%s", launcher);
endfunction

function faults = self_check ()
  ## On a GPU, each of these needs something that the ones before it do not.
  checks = {"transfers",          @(a) a;
            "elementwise work",   @(a) sum (exp (-a) .* a', 2);
            "compiled functions", @(a) arrayfun (@(x) x * x + 1, a);
            "sorting",            @(a) sort (repmat (a(:), 400, 1));
            "matrix products",    @(a) a * a;
            "linear systems",     @(a) a \ a(:,end:-1:1);
            "Fourier transforms", @(a) fft2 (a);
            "sparse matrices",    @(a) full (sparse (a) * sparse (a))};
  a = hilb (72) + eye (72);  # a smaller system is solved on the host
  faults = {};
  mode = cpgpu.fallback ();
  restore = onCleanup (@() cpgpu.fallback (mode));
  cpgpu.fallback ("error");
  for check = checks'
    fault = fault_of (check{:}, a);
    show (check{1}, merge (isempty (fault), "ok", "FAILED"));
    faults = [faults, {fault}(! isempty (fault))];
  endfor
endfunction

function fault = fault_of (title, f, a)
  fault = "";
  try
    [got, want] = deal (gather (f (gpuarray (a))), f (a));
    if (! (size_equal (got, want) && norm (got - want, 1) <= 1e-12 * norm (want, 1)))
      fault = [title " gave a wrong answer; do not rely on this installation, and report it"];
    endif
  catch problem
    fault = problem.message;
  end_try_catch
endfunction

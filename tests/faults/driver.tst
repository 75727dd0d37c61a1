## What a user is told when the driver or the card will not do, with a mock in the driver's place.

## Runs CODE with a mock that lacks the function ABSENT.
%!function output = with_mock (code, absent, varargin)
%!  command = sprintf (['cc -c -fPIC "$support/mock_driver.c" && ' ...
%!                      '{ nm -j mock_driver.o; echo "%s"; } >defined && ' ...
%!                      'strings -a "%s" | grep -x "cu[A-Z][A-Za-z0-9_]*" | grep -vxFf defined | ' ...
%!                      'sed "s/$/ = unsupported;/" >aliases && ' ...
%!                      'cc -shared -o libcuda.so.555.42.06 mock_driver.o aliases && ' ...
%!                      'ln -s libcuda.so.555.42.06 libcuda.so.1 && ' ...
%!                      'cc -shared -fPIC -o hide.so "$support/hide_library.c"'],
%!                     absent, file_in_loadpath ("libcpgpu.so"));
%!  output = in_scratch (command, code, "LD_PRELOAD", "@/hide.so",
%!                       "CPGPU_BACKEND", "", "LD_LIBRARY_PATH", ["@:" getenv("LD_LIBRARY_PATH")],
%!                       varargin{:});
%!endfunction

## Gives the notice of the cpu back end, which must then work.
%!function output = notice (varargin)
%!  output = with_mock ("printf ('<%s %d>', cpgpu.backend (), sum (gpuarray (1:3))); cpgpu.doctor",
%!                      varargin{:});
%!  assert (any (strfind (output, "<cpu 6>")), output);
%!endfunction

%!function says (output, pattern)
%!  assert (numel (regexp (output, ["using the cpu back end: " pattern])) == 1, output);
%!  assert (any (regexp (output, ["To fix:\n- no GPU is used: " pattern])), output);
%!endfunction

%!testif ; has_toolkit () && fusion_is_on ()
%! says (notice ("", "GPUS", "0"), "the NVIDIA driver sees no GPU; check nvidia-smi");
%! says (notice ("cuMemAllocAsync"), "the NVIDIA driver is too old.*install a newer one");
%! says (notice ("", "DRIVER_VERSION", "11080"), "the NVIDIA driver supports CUDA 11.8.*update the driver");
%! says (notice ("", "CAPABILITY", "3"), 'the GPU \(compute capability 3.0\) is too old');
%! says (notice ("", "HIDDEN", "libnvrtc"), "NVRTC .* is neither in .*install the CUDA toolkit");
%! says (notice ("", "HIDDEN", "libcuda."), "no NVIDIA driver was found.*version 525");

## A P100 needs CUDA 12, which this machine may or may not have.
%!testif ; has_toolkit () && fusion_is_on ()
%! output = with_mock ("printf ('<%s>', cpgpu.backend ()); gpuarray (1);", "", "CAPABILITY", "6");
%! refusal = 'cpu back end: the GPU \(compute capability 6.0\) is too old for CUDA 13; install CUDA 12';
%! assert (xor (any (strfind (output, "<cuda>")), any (regexp (output, refusal))), output);

## An old card comes first.
%!testif ; has_toolkit () && fusion_is_on ()
%! code = ["printf ('<%s>', cpgpu.backend ()); disp (gpuDeviceTable ().DeviceSelected');" ...
%!         "try, gpuDevice (1); catch, disp (lasterr ()); end; disp (gpuDeviceTable ().DeviceSelected')"];
%! output = with_mock (code, "", "GPUS", "2", "ATTRIBUTE_75_OF_0", "3");
%! assert (any (regexp (output, '<cuda> +0 +1\n.*capability 3.0\) is too old.*\n +0 +1\n')), output);

## The toolkit that built the package has gone, and NVRTC is in a wheel, or where CUDA_HOME says.
%!testif ; has_toolkit () && fusion_is_on ()
%! root = __cpgpu__ ("toolkit_folder");
%! for layout = {"nvidia/cuda_nvrtc", "nvidia/cu13", "elsewhere";  "nvidia", "nvidia/cu13", "elsewhere"}
%!   command = ['cc -shared -fPIC -o hide.so "$support/hide_library.c" && mkdir -p ' layout{1} '/lib && ' ...
%!              'find -L "' root '/" -maxdepth 3 -name "libnvrtc*.so.*" -exec ln -sf {} ' layout{1} '/lib \;'];
%!   code = ["cp.RawModule ('code', 'extern \"C\" __global__ void k () {}').compile ();" ...
%!           "printf ('<%s>', strrep (__cpgpu__ ('toolkit_folder'), getenv ('SCRATCH'), ''))"];
%!   output = in_scratch (command, code, "LD_PRELOAD", "@/hide.so", "HIDDEN", "libnvrtc.so", "SHOWN", "@",
%!                        "PYTHONPATH", "@", "CUDA_HOME", "@/elsewhere", "CPGPU_BACKEND", "cpu");
%!   assert (any (strfind (output, ["</" layout{2} ">"])), output);
%! endfor

## Three cards: a usual one, one with slow doubles that drives a display, and one that is too old.
## The mock can start none, so nothing here does. The attributes have the numbers of cuda.h.
%!testif ; has_toolkit () && fusion_is_on ()
%! code = ['T = gpuDeviceTable ({"Index", "ComputeCapability", "DeviceAvailable", "MaxGridSize"}),' ...
%!         'assert ({T.Index, T.ComputeCapability, T{2,"MaxGridSize"}, T(end,:).Index, size(T)},' ...
%!         '        {[1; 2; 3], {"8.0"; "8.9"; "3.0"}, [7 0 0], 3, [3 4]});' ...
%!         'assert ([table2struct(T(T.DeviceAvailable,:)).Index], [1 2]);' ...
%!         'assert (parallel.gpu.GPUDevice.isAvailable (1:4), [true true false false]);' ...
%!         'assert (nthargout (1:2, @gpuDeviceCount, "supported"), {2, [1 2]});' ...
%!         'd = parallel.gpu.GPUDevice.getDevice (2);' ...
%!         'assert ({d.UUID, d.GraphicsDriverVersion, d.ComputeMode, d.LastAccessed},' ...
%!         '        {"GPU-01112131-4151-6171-8191-a1b1c1d1e1f1", "555.42.06", "Exclusive process", "NaT"});' ...
%!         'assert ([d.SingleDoubleRatio, d.AvailableMemory], [64, NaN]);' ...
%!         'assert ([d.KernelExecutionTimeout, d.GPUOverlapsTransfers, d.CanMapHostMemory], true (1, 3));' ...
%!         'assert (! gpuDevice ().KernelExecutionTimeout && ! d.DeviceSelected && d != gpuDevice ());' ...
%!         'assert (parallel.gpu.GPUDevice.select (2) == d && d.DeviceSelected);' ...
%!         'assert (gpuDeviceTable ().DeviceSelected, [false; true; false]);'];
%! output = with_mock (code, "", "GPUS", "3", "ATTRIBUTE_76_OF_1", "9", "ATTRIBUTE_87_OF_1", "64",
%!                     "ATTRIBUTE_17_OF_1", "1", "ATTRIBUTE_19_OF_1", "1", "ATTRIBUTE_40_OF_1", "2",
%!                     "ATTRIBUTE_20_OF_1", "3", "ATTRIBUTE_5_OF_1", "7", "ATTRIBUTE_75_OF_2", "3");
%! assert (any (regexp (output, 'Index +ComputeCapability.*\n +2 +8.9 +true +\[7 0 0\]\n')), output);

## A rank takes the card of its place on its machine, unless it chooses another.
%!testif ; has_toolkit () && fusion_is_on ()
%! code = ['d = parallel.gpu.GPUDevice.getDevice (2); printf ("<%d", d.DeviceSelected);' ...
%!         'printf (" %d", gpuDevice ().Index); printf (" %d>", gpuDevice (3).Index);'];
%! output = with_mock (code, "", "GPUS", "3", "SLURM_STEP_NUM_TASKS", "8", "SLURM_LOCALID", "4");
%! assert (any (strfind (output, "<1 2 3>")), output);

## Only what needs the missing library is lost.
%!testif ; canUseGPU () && fusion_is_on ()
%! output = in_scratch ('cc -shared -fPIC -o hide.so "$support/hide_library.c"',
%!                      "printf ('<%d>', cpgpu.doctor ())", "LD_PRELOAD", "@/hide.so", "HIDDEN", "libcufft");
%! assert (any (regexp (output, ['linear systems +ok\nFourier transforms +FAILED\nsparse matrices +ok' ...
%!                               '.*- fft2: cannot load cuFFT .*install it for CUDA 1.*<0>'])), output);

%!testif ; canUseGPU () && fusion_is_on ()  # with no CUB
%! code = ["x = mod ((1:1e5)' .^ 2, 1009) - 500; x(7) = -0;" ...
%!         "for y = {x, single(x), int8(x), reshape(x, 1000, [])}," ...
%!         "  [s, k] = sort (gpuarray (y{1}), 'descend');" ...
%!         "  assert ({gather(s), gather(k)}, nthargout (1:2, @sort, y{1}, 'descend'));" ...
%!         "  assert (gather (sort (gpuarray (y{1}))), sort (y{1}));" ...
%!         "end; printf ('<%d>', cpgpu.stats ().fallbacks)"];
%! output = in_scratch ('cc -shared -fPIC -o hide.so "$support/hide_library.c"', code,
%!                      "LD_PRELOAD", "@/hide.so", "HIDDEN", "libcpgpu_cub");
%! assert (any (strfind (output, "<0>")), output);

## Wherever the package was built, the interpreter and the common kernels suit this card.
%!testif ; canUseGPU () && fusion_is_on ()
%! code = ["x = sin (1:5000); assert (gather (sort (2 * gpuarray (x))), sort (2 * x));" ...
%!         "printf ('<%d>', numel (glob ([getenv('CPGPU_CACHE_DIR') '/*'])));" ...
%!         "printf ('<%d>', numel (glob ([getenv('CUDA_CACHE_PATH') '/*/*/*'])));"];
%! output = in_scratch ("true", code, "CPGPU_CACHE_DIR", "@/own", "CUDA_CACHE_PATH", "@/driver",
%!                      "CPGPU_INTERPRET", "1");
%! assert (any (strfind (output, "<0><0>")), output);

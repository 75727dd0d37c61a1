## What a user is told when the driver or the card will not do, with a mock in the driver's place.

## The mock lacks the function ABSENT. Gives the notice of the cpu back end, which must then work.
%!function output = notice (absent, varargin)
%!  command = sprintf (['cc -c -fPIC "$support/mock_driver.c" && ' ...
%!                      '{ nm -j mock_driver.o; echo "%s"; } >defined && ' ...
%!                      'strings -a "%s" | grep -x "cu[A-Z][A-Za-z0-9_]*" | grep -vxFf defined | ' ...
%!                      'sed "s/$/ = unsupported;/" >aliases && ' ...
%!                      'cc -shared -o libcuda.so.1 mock_driver.o aliases && ' ...
%!                      'cc -shared -fPIC -o hide.so "$support/hide_library.c"'],
%!                     absent, file_in_loadpath ("libcpgpu.so"));
%!  output = in_scratch (command, "printf ('<%s %d>', cpgpu.backend (), sum (gpuarray (1:3))); cpgpu.doctor",
%!                       "LD_PRELOAD", "@/hide.so",
%!                       "CPGPU_BACKEND", "", "LD_LIBRARY_PATH", ["@:" getenv("LD_LIBRARY_PATH")],
%!                       varargin{:});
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

## Only what needs the missing library is lost.
%!testif ; canUseGPU () && fusion_is_on ()
%! output = in_scratch ('cc -shared -fPIC -o hide.so "$support/hide_library.c"',
%!                      "printf ('<%d>', cpgpu.doctor ())", "LD_PRELOAD", "@/hide.so", "HIDDEN", "libcufft");
%! assert (any (regexp (output, ['linear systems +ok\nFourier transforms +FAILED\nsparse matrices +ok' ...
%!                               '.*- fft2: cannot load cuFFT .*install it for CUDA 1.*<0>'])), output);

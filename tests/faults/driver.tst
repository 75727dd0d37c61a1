## What a user is told when the driver or the card will not do, with a mock in the driver's place.

## The mock lacks the function ABSENT. Gives the notice of the cpu back end, which must then work.
%!function output = notice (absent, varargin)
%!  command = sprintf (['cc -c -fPIC "$support/mock_driver.c" && ' ...
%!                      '{ nm -j mock_driver.o; echo "%s"; } >defined && ' ...
%!                      'strings -a "%s" | grep -x "cu[A-Z][A-Za-z0-9_]*" | grep -vxFf defined | ' ...
%!                      'sed "s/$/ = unsupported;/" >aliases && ' ...
%!                      'cc -shared -o libcuda.so.1 mock_driver.o aliases'],
%!                     absent, file_in_loadpath ("libcpgpu.so"));
%!  output = in_scratch (command, "printf ('<%s %d>', cpgpu.backend (), sum (gpuarray (1:3)))",
%!                       "CPGPU_BACKEND", "", "LD_LIBRARY_PATH", ["@:" getenv("LD_LIBRARY_PATH")],
%!                       varargin{:});
%!  assert (any (strfind (output, "<cpu 6>")), output);
%!endfunction

%!function says (output, pattern)
%!  assert (numel (regexp (output, ["using the cpu back end: " pattern])) == 1, output);
%!endfunction

%!testif ; has_toolkit () && fusion_is_on ()
%! says (notice ("", "GPUS", "0"), "the NVIDIA driver sees no GPU; check nvidia-smi");
%! says (notice ("cuMemAllocAsync"), "the NVIDIA driver is too old.*install a newer one");
%! says (notice ("", "DRIVER_VERSION", "11080"), "the NVIDIA driver supports CUDA 11.8.*update the driver");
%! says (notice ("", "CAPABILITY", "3"), 'the GPU \(compute capability 3.0\) is too old');

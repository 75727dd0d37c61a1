function time_networks ()
  ## Time a training step of a small convolutional network, beside PyTorch's eager one.
  ## type, side of the images, batch, filters of the first layer, steps of a round, rounds
  cases = {"single", 28, 128, 16, 40, 6;
           "double", 28, 128, 16, 40, 6;
           "single",  8,  64,  8, 40, 6;
           "single", 32, 128, 64, 20, 6};
  torch = train_in_torch (cases);
  torch(end+1:rows (cases),1:2) = NaN;
  [file, trouble] = __cpgpu__ ("find_cudnn");
  printf ("\ncuDNN: %s\n%-32s %9s %9s %10s %7s %9s %9s\n", [file, trouble], "a training step",
          "cpgpu ms", "no cuDNN", "PyTorch ms", "times", "loss", "PyTorch's");
  setting = getenv ("CPGPU_CUDNN");
  restore = onCleanup (@() setenv ("CPGPU_CUDNN", setting));
  for k = 1:rows (cases)
    setenv ("CPGPU_CUDNN", setting);
    [ours, losses] = train_small_network (cases{k,:});
    setenv ("CPGPU_CUDNN", "0");
    portable = train_small_network (cases{k,:});
    name = sprintf ("%s, side %d, batch %d, %d wide", cases{k,1:4});
    printf ("%-32s %9.3f %9.3f %10.3f %7.2f %9.4f %9.4f\n", name, 1e3 * [ours, portable, torch(k,1)],
            torch(k,1) / ours, losses(1), torch(k,2));
    fflush (stdout);
  endfor
endfunction

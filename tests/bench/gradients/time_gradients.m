function time_gradients (small = false)
  ## Time gradients beside the functions that they come from, and measure what checkpoints save.
  here = fileparts (fileparts (mfilename ("fullpath")));
  addpath (here, fullfile (here, "workloads"), fullfile (here, "gradients"));
  on_device = @(inputs) cellfun (@gpuarray, inputs, "UniformOutput", false);

  ## First, since the peak of memory never falls.
  n = merge (small, 64, 2048);
  u = gpuarray (spread ([n n], 1));
  start = tic ();
  gather (sum (cpgpu.grad (@(c) checkpointed_waves (c, u, 25, 40)) (0.2 + 0 * u)(:)));
  printf ("\n1000 steps on a %d x %d grid, with checkpoints: %.2f GB at the peak (at most 4), %.1f s\n",
          n, n, cpgpu.stats ().peak_bytes / 1e9, toc (start));
  clear u;

  printf ("\n%-40s %10s %10s %7s %7s\n", "gradient (ms)", "function", "gradient", "ratio", "at most");
  [work, inputs] = mlp_train (small);
  inputs = on_device (inputs);
  [by_hand, by_tape] = compare ("mlp_train, beside the hand-derived one", 1.15, @() work (inputs{:}),
                                @() train_by_grad (inputs{:}));
  assert (by_tape, by_hand, -1e-3);
  for name = {"heat2d", "nbody"}
    [work, inputs] = feval (name{1}, small);
    inputs = on_device (inputs);
    gradient = cpgpu.grad (@(inputs) sumsq (work (inputs{:})(:)));
    compare (name{1}, 4, @() work (inputs{:}), @() horzcat (gradient (inputs){:}));
  endfor
endfunction

function [first_sum, second_sum] = compare (name, bound, first, second)
  [first_ms, first_sum] = timed (first);
  [second_ms, second_sum] = timed (second);
  printf ("%-40s %10.2f %10.2f %7.2f %7.2f\n", name, first_ms, second_ms, second_ms / first_ms, bound);
endfunction

## The median of the runs after those that compile.
function [ms, checksum] = timed (work)
  for k = 1:9
    start = tic ();
    result = work ();
    wait (gpuDevice ());
    checksum = gather (sum (result(:)));
    times(k) = 1e3 * toc (start);
  endfor
  ms = median (times(5:end));
endfunction

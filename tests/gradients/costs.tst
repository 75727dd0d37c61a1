## What gradients cost, in launches, waits and memory.

%!function r = within_grids (count, n, f, varargin)
%!  cpgpu.pool ("limit", cpgpu.stats ().bytes_in_use + count * 8 * n ^ 2);
%!  restore = onCleanup (@() cpgpu.pool ("limit", Inf));
%!  r = gather (f (varargin{:}));
%!endfunction

%!function s = touch_few (x)
%!  for k = 2:100
%!    x(k) = x(k) * x(k-1);
%!  endfor
%!  s = sum (x(:));
%!endfunction

%!shared on_device
%! addpath (strcat ([pwd() "/tests/bench/"], {"", "workloads", "gradients"}){:});
%! on_device = @(inputs) cellfun (@gpuarray, inputs, "UniformOutput", false);

## The softmax takes two more small kernels in each step than the hand-derived form.
%!testif ; fusion_is_on ()
%! [work, inputs] = mlp_train (true);
%! inputs = on_device (inputs);
%! [by_hand, expected] = counted (work, inputs{:});
%! [by_tape, found] = counted (@train_by_grad, inputs{:});
%! assert (gather (found), gather (expected), 1e-5);
%! assert (by_tape.launches <= by_hand.launches + 3 * 20);
%! assert (by_tape.waits, by_hand.waits);

%!testif ; fusion_is_on ()
%! for name = {"heat2d", "nbody"}
%!   [work, inputs] = feval (name{1}, true);
%!   inputs = on_device (inputs);
%!   gradient = cpgpu.grad (@(inputs) sumsq (work (inputs{:})(:)));
%!   ## A GPU that has yet to compile a stencil takes a launch for each stage.
%!   [plain, back] = deal (counted (work, inputs{:}), counted (gradient, inputs));
%!   assert (back.waits, plain.waits);
%!   assert (back.launches <= merge (canUseGPU (), 160, 4 * plain.launches));
%! endfor

## No pair of bodies is stored. At this size, a GPU's scratch memory would hide that.
%!testif ; fusion_is_on () && ! canUseGPU ()
%! work = nbody (true);
%! x = gpuarray (spread ([128 3], 1));
%! gradient = cpgpu.grad (@(x) sum (work (x(:,1), x(:,2), x(:,3))));
%! assert (within_grids (0.9, 128, gradient, x), gather (gradient (x)));

## A loop over the elements does not copy the array in each round.
%!test
%! x = gpuarray (1 + spread ([300 300], 1) / 100);
%! assert (within_grids (6, 300, cpgpu.grad (@touch_few), x)(101:end), ones (1, 89900));

## 4 GB are 119 grids of 2048 x 2048. The benchmark measures that size on a GPU.
%!testif ; fusion_is_on () && ! canUseGPU ()
%! u = gpuarray (spread ([64 64], 1));
%! c = gpuarray (0.2 + spread ([64 64], 2) / 100);
%! g = within_grids (115, 64, cpgpu.grad (@checkpointed_waves), c, u, 25, 40);
%! at = @(step) gather (checkpointed_waves (c + step, u, 25, 40));
%! assert (sum (g(:)), (at (1e-8) - at (-1e-8)) / 2e-8, -1e-4);
%! fail ("within_grids (115, 64, cpgpu.grad (@checkpointed_waves), c, u, 1, 200)", "memory");

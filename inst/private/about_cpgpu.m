## cpgpu: arrays on NVIDIA GPUs, which give the answers that Octave's own arrays give.
##
## Either put cpgpu.auto ("on") before a script, and its large arrays move by
## themselves, or move the inputs with gpuarray and read the results with gather.
## Operators and Octave's functions then run on the GPU, or without one on the cpu
## back end.  A function with no device version runs on the host.
##
## Example:
##   x = gpuarray (linspace (0, 1, 1e6));
##   y = gather (sum (exp (-x .* x)))
##
## Each name below has help of its own.  "help cp" describes NumPy's functions.
##
## Moving arrays
##   cpgpu.auto             run an unchanged script on the device
##   gpuarray, gpuArray     copy an array to the device, or make one there
##   gather                 copy arrays back
##
## Types
##   isgpuarray, existsOnGPU, underlyingType, classUnderlying, isUnderlyingType,
##   isaUnderlying, mustBeUnderlyingType
##
## The device
##   cpgpu.doctor           check the installation, and say what to fix
##   cpgpu.backend, canUseGPU, gpuDevice, gpuDeviceCount, gpuDeviceTable,
##   parallel.gpu.GPUDevice, parallel.gpu.CUDADevice
##   gpurng, parallel.gpu.rng   seed the device's random numbers
##   parallel.gpu.RandStream, parallel.gpu.sobolset   streams of them, and Sobol points
##   cpgpu.pool             see and limit the memory in use
##   cpgpu.paths            where the headers and libraries are
##
## Seeing what the device does
##   cpgpu.compare          do host and device agree, and which is faster?
##   cpgpu.profile          time, transfers and fallbacks by line
##   cpgpu.stats            the same counts in total
##   cpgpu.fallback         allow, warn of or forbid work on the host
##   cpgpu.explain          the kernels that a result will take
##   gputimeit              time a function, waiting for its work
##
## Gradients and neural networks
##   cpgpu.grad, cpgpu.value_and_grad, cpgpu.vjp, cpgpu.jacobian, cpgpu.checkpoint,
##   cpgpu.custom_gradient, cpgpu.stop_gradient
##   dlarray, isdlarray, dlfeval, adamupdate, sgdmupdate
##
## Several GPUs and machines
##   cpgpu.spmd             run a function on several ranks, and collect the results
##   spmdIndex, spmdSize, spmdBarrier, spmdBroadcast, spmdPlus, spmdReduce, spmdCat,
##   spmdReduceScatter, spmdAllToAll, spmdSend, spmdReceive, spmdSendReceive, spmdProbe
##   labindex, numlabs, labBarrier, labBroadcast, gplus, gop, gcat, labSend,
##   labReceive, labSendReceive, labProbe   their older names
##
## Kernels in CUDA C
##   cp.ElementwiseKernel, cp.ReductionKernel, cp.RawKernel, cp.RawModule, cp.fuse,
##   parallel.gpu.CUDAKernel, mexcuda
##
## Stacks of matrices
##   pagemtimes, pagetranspose, pagectranspose, pagemldivide, pagemrdivide,
##   pageinv, pagenorm, pagesvd, pageeig, pagefun
##
## Iterative solvers that Octave lacks
##   lsqr, minres

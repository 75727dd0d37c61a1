/* Packs a mask into words, a thread for each, and counts its bits. A block takes a run of words,
 * and the last one to finish sums the runs. */

enum { THREADS = 256, LANES = 32 }; /* a thread for each of CPG_FIND_RUN words */

/* cpg_packing, and a counter that is left at zero */
struct packing {
  const cpg_b8 *mask;
  cpg_u64 *bits;
  cpg_u32 *within_runs;
  cpg_i64 *across_runs;
  cpg_i64 count;
  unsigned *finished;
};

/* The sum of the terms of this thread and those before it. */
template <typename T> static __device__ __forceinline__ T running_sum(T sum) {
  __shared__ T of_warps[THREADS / LANES];
  const int lane = threadIdx.x % LANES, warp = threadIdx.x / LANES;
  for (int apart = 1; apart < LANES; apart *= 2) {
    const T other = __shfl_up_sync(~0U, sum, apart);
    if (lane >= apart) sum += other;
  }
  if (lane == LANES - 1) of_warps[warp] = sum;
  __syncthreads();
  for (int k = 0; k < warp; k++) sum += of_warps[k];
  return sum;
}

extern "C" __global__ void __launch_bounds__(THREADS) cpg_kernel(const packing job) {
  const cpg_i64 word = (cpg_i64)blockIdx.x * THREADS + threadIdx.x;
  const bool inside = 64 * word < job.count;
  const cpg_u64 bits = inside ? cpg_find_pack(job.mask + 64 * word, job.count - 64 * word) : 0;
  const unsigned so_far = running_sum((unsigned)__popcll(bits));
  if (inside) job.bits[word] = bits, job.within_runs[word] = so_far;

  /* Volatile, to bypass this multiprocessor's cache. */
  volatile cpg_i64 *runs = job.across_runs + 1;
  bool is_last = false;
  if (threadIdx.x == THREADS - 1) {
    runs[blockIdx.x] = so_far;
    __threadfence();
    is_last = atomicInc(job.finished, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  if (!__syncthreads_or(is_last)) return;
  const unsigned each = (gridDim.x - 1) / THREADS + 1, begin = threadIdx.x * each;
  const unsigned end = min(begin + each, gridDim.x);
  cpg_i64 own = 0;
  for (unsigned k = begin; k < end; k++) own += runs[k];
  cpg_i64 total = running_sum(own) - own;
  for (unsigned k = begin; k < end; k++) runs[k] = total += runs[k];
  if (threadIdx.x == 0) job.across_runs[0] = 0;
}

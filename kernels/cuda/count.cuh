/* Counts the members of each group. Atomic sums of integers are the same in any order. */

enum { THREADS = 512, SHARED_GROUPS = 8192 };

/* cpg_counting */
struct counting {
  const cpg_i64 *groups;
  cpg_u64 *sizes;
  cpg_i64 count, group_count;
};

extern "C" __global__ void __launch_bounds__(THREADS) cpg_kernel(const counting job) {
  __shared__ unsigned sizes[SHARED_GROUPS];
  const cpg_i64 first = (cpg_i64)blockIdx.x * THREADS + threadIdx.x;
  const cpg_i64 step = (cpg_i64)gridDim.x * THREADS;
  if (job.group_count > SHARED_GROUPS) {
    for (cpg_i64 at = first; at < job.count; at += step)
      atomicAdd(job.sizes + job.groups[at], 1ULL);
    return;
  }
  for (int group = threadIdx.x; group < job.group_count; group += THREADS) sizes[group] = 0;
  __syncthreads();
#pragma unroll 4
  for (cpg_i64 at = first; at < job.count; at += step) atomicAdd(sizes + job.groups[at], 1U);
  __syncthreads();
  for (int group = threadIdx.x; group < job.group_count; group += THREADS)
    if (sizes[group]) atomicAdd(job.sizes + group, (cpg_u64)sizes[group]);
}

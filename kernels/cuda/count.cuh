/* Counts the members of each group. Atomic sums of integers are the same in any order. */

enum { THREADS = 512, BATCH = 4, SHARED_GROUPS = 8192 };

/* cpg_counting */
struct counting {
  cpg_word labels[6];
  cpg_u64 *sizes;
};

extern "C" __global__ void __launch_bounds__(THREADS) cpg_kernel(const CPG_IN_PLACE counting job) {
  __shared__ unsigned sizes[SHARED_GROUPS];
  const cpg_i64 group_count = job.labels[4].i64, count = job.labels[5].i64;
  const int shared = group_count > SHARED_GROUPS ? 0 : (int)group_count;
  for (int group = threadIdx.x; group < shared; group += THREADS) sizes[group] = 0;
  __syncthreads();
  const cpg_i64 step = (cpg_i64)gridDim.x * THREADS;
  for (cpg_i64 at = (cpg_i64)blockIdx.x * THREADS + threadIdx.x; at < count; at += BATCH * step) {
    cpg_u64 labels[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++)
      labels[k] = cpg_load_label(at + k * step < count ? at + k * step : at, job.labels);
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      if (at + k * step >= count) break;
      if (shared)
        atomicAdd(sizes + cpg_group_of(labels[k], job.labels), 1U);
      else
        atomicAdd(job.sizes + cpg_group_of(labels[k], job.labels), 1ULL);
    }
  }
  __syncthreads();
  for (int group = threadIdx.x; group < shared; group += THREADS)
    if (sizes[group]) atomicAdd(job.sizes + group, (cpg_u64)sizes[group]);
}

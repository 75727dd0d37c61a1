/* Sums `element`s by group. Each block is one warp, and adds its chunk in order into a table of its
 * own: no atomics, so the same bits on every run. */

enum { LANES = 32, BATCH = 4 };

/* cpg_group_sums */
struct group_sums {
  cpg_word labels[6];
  const element *values;
  element *tables;
  cpg_i64 chunk_length;
};

/* A bit for each lane that has the same group. */
static __device__ inline unsigned lanes_with(int group) {
#if __CUDA_ARCH__ >= 700
  return __match_any_sync(~0U, group);
#else
  unsigned lanes = 0;
  for (int lane = 0; lane < LANES; lane++)
    lanes |= (unsigned)(__shfl_sync(~0U, group, lane) == group) << lane;
  return lanes;
#endif
}

extern "C" __global__ void __launch_bounds__(LANES) cpg_kernel(const CPG_IN_PLACE group_sums job) {
  extern __shared__ element table[];
  const int lane = threadIdx.x;
  const cpg_i64 group_count = job.labels[4].i64, count = job.labels[5].i64;
  const cpg_i64 begin = blockIdx.x * job.chunk_length, end = min(begin + job.chunk_length, count);
  for (int group = lane; group < group_count; group += LANES) table[group] = 0;
  __syncwarp();
  for (cpg_i64 first = begin; first < end; first += BATCH * LANES) {
    cpg_u64 labels[BATCH];
    element values[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      const cpg_i64 at = first + k * LANES + lane;
      labels[k] = cpg_load_label(at < end ? at : first, job.labels);
      values[k] = at < end ? job.values[at] : 0;
    }
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      const int group =
          first + k * LANES + lane < end ? (int)cpg_group_of(labels[k], job.labels) : -1;
      /* Lanes of one group take turns. */
      const int before = __popc(lanes_with(group) & ((1U << lane) - 1));
      const int mine = group < 0 ? -1 : before;
      for (int turn = 0; __any_sync(~0U, mine >= turn); turn++) {
        if (mine == turn) table[group] += values[k];
        __syncwarp();
      }
    }
  }
  for (int group = lane; group < group_count; group += LANES)
    job.tables[blockIdx.x * group_count + group] = table[group];
}

/* Counts the `element`s in each bin. Atomic sums of integers are the same in any order. A block
 * takes a share of one page, and keeps the edges and the page's counts in shared memory if the
 * launch has made room for them. */

enum { THREADS = 512, BATCH = 4 };

/* cpg_binning, and how it is shared out */
struct binning {
  const element *values, *edges;
  cpg_u64 *sizes;
  cpg_i64 inner, length, outer, bins;
  cpg_i64 shares; /* of each page; 0 if the blocks share all the pages, and keep nothing */
};

static __device__ __forceinline__ int bin_of(const element *edges, int count, bool spread,
                                             element first, element last, element scale,
                                             element x) {
  if (sizeof(element) == 4)
    return cpg_bin_f32((const cpg_f32 *)edges, count, spread, first, last, scale, x);
  return cpg_bin_f64((const cpg_f64 *)edges, count, spread, first, last, scale, x);
}

extern "C" __global__ void __launch_bounds__(THREADS) cpg_kernel(const binning job) {
  extern __shared__ element edges[];
  const int bins = (int)job.bins;
  const element first = job.edges[0], last = job.edges[bins - 1];
  const element scale = (element)(bins - 1) / (last - first);
  const cpg_i64 page_size = job.inner * job.length;
  if (job.shares == 0) {
    const cpg_i64 step = (cpg_i64)gridDim.x * THREADS, count = page_size * job.outer;
    for (cpg_i64 at = (cpg_i64)blockIdx.x * THREADS + threadIdx.x; at < count; at += step) {
      const int bin = bin_of(job.edges, bins, false, first, last, scale, job.values[at]);
      const cpg_i64 row = job.inner > 1 ? at % job.inner : 0;
      const cpg_i64 page = job.outer > 1 ? at / page_size : 0;
      if (bin >= 0) atomicAdd(job.sizes + row + job.inner * (bin + bins * page), 1ULL);
    }
    return;
  }

  unsigned *sizes = (unsigned *)(edges + cpg_edge_place(bins, true));
  const int inner = (int)job.inner, cells = inner * bins;
  for (int k = threadIdx.x; k < bins; k += THREADS) edges[cpg_edge_place(k, true)] = job.edges[k];
  for (int k = threadIdx.x; k < cells; k += THREADS) sizes[k] = 0;
  __syncthreads();
  const cpg_i64 page = blockIdx.x / (unsigned)job.shares, step = job.shares * (THREADS * BATCH);
  const element *values = job.values + page * page_size;
  cpg_i64 at = (cpg_i64)(blockIdx.x % (unsigned)job.shares) * (THREADS * BATCH) + threadIdx.x;
  const unsigned rows_apart = (unsigned)(step % inner);
  for (unsigned row = (unsigned)(at % inner); at < page_size; at += step) {
    element x[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++)
      x[k] = values[at + k * THREADS < page_size ? at + k * THREADS : at];
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      int cell = bin_of(edges, bins, true, first, last, scale, x[k]);
      if (cell < 0 || at + k * THREADS >= page_size) continue;
      if (inner > 1) cell = cell * inner + (int)((row + k * THREADS) % (unsigned)inner);
      atomicAdd(sizes + cell, 1U);
    }
    row += rows_apart - (row + rows_apart < (unsigned)inner ? 0 : inner);
  }
  __syncthreads();
  for (int k = threadIdx.x; k < cells; k += THREADS)
    if (sizes[k]) atomicAdd(job.sizes + page * cells + k, (cpg_u64)sizes[k]);
}

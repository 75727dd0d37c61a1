/* Runs METHOD of kernels/pages/ for each team. Each has ROOM elements to work in. */
extern "C" __global__ void __launch_bounds__(128) cpg_kernel(const CPG_IN_PLACE cpg_page_job job) {
  const cpg_i64 team = ((cpg_i64)blockIdx.x * blockDim.x + threadIdx.x) / LANES;
#if LANES == 1
  T room[ROOM];
  if (team < job.count) METHOD(&job, team, room);
#else
  extern __shared__ __align__(16) unsigned char rooms[];
  /* The whole warp must meet, so teams past the end do the last page again. */
  METHOD(&job, team < job.count ? team : job.count - 1, (T *)rooms + threadIdx.x / LANES * ROOM);
#endif
}

/* A pass of a scan over contiguous lines: each warp takes one chunk, a tile at a time. Before this
 * text come the type `element` and the function `combine`.
 *
 * A value is far + (near + (earlier tiles + (earlier lanes + own))), and each of those totals is
 * summed in sequence. So the last value of a part is the very number that the next builds on. */

enum { WARPS = 4, LANES = 32, OWN = 8, TILE = LANES * OWN, RUN = 128 };

/* cpg_scan_pass */
struct scan_pass {
  const element *in;
  element *out, *totals;
  const element *within_runs, *across_runs;
  cpg_i64 inner, length, chunk_length, chunks, reduction, count;
};

/* A gap after each lane's elements keeps the lanes in different banks. */
static __device__ inline int padded(int at) { return at + at / OWN; }

extern "C" __global__ void __launch_bounds__(WARPS *LANES) cpg_kernel(const scan_pass pass) {
  __shared__ element tiles[WARPS][TILE + LANES], lane_totals[WARPS][LANES];
  const int lane = threadIdx.x % LANES, warp = threadIdx.x / LANES;
  const cpg_i64 index = (cpg_i64)blockIdx.x * WARPS + warp;
  if (index >= pass.count) return;
  element *tile = tiles[warp];

  const cpg_i64 chunk = index % pass.chunks, line = index / pass.chunks;
  const cpg_i64 first = chunk * pass.chunk_length, start = first + line * pass.length;
  const cpg_i64 left = pass.length - first;
  const cpg_i64 count = left < pass.chunk_length ? left : pass.chunk_length;
  const bool has_near = pass.within_runs && chunk % RUN > 0;
  const bool has_far = pass.across_runs && chunk >= RUN;
  element total = {}, near = {}, far = {};
  if (has_near) near = pass.within_runs[index - 1];
  if (has_far) far = pass.across_runs[chunk / RUN - 1 + ((pass.chunks - 1) / RUN + 1) * line];

  for (cpg_i64 done = 0; done < count; done += TILE) {
    const int last = count - done < TILE ? (int)(count - done) - 1 : TILE - 1;
    const element *in = pass.in + start + done;
    element own[OWN];
#pragma unroll
    for (int k = 0; k < OWN; k++) own[k] = in[k * LANES + lane < last ? k * LANES + lane : last];
#pragma unroll
    for (int k = 0; k < OWN; k++) tile[padded(k * LANES + lane)] = own[k];
    __syncwarp();

    element *mine = tile + lane * (OWN + 1);
    own[0] = mine[0];
#pragma unroll
    for (int k = 1; k < OWN; k++) own[k] = combine(own[k - 1], mine[k]);
    lane_totals[warp][lane] = own[OWN - 1];
    __syncwarp();

    element before = lane_totals[warp][0];
#pragma unroll 10
    for (int k = 1; k < LANES - 1; k++) {
      const element other = lane_totals[warp][k];
      if (k < lane) before = combine(before, other);
    }
#pragma unroll
    for (int k = 0; k < OWN; k++) {
      if (lane > 0) own[k] = combine(before, own[k]);
      mine[k] = done > 0 ? combine(total, own[k]) : own[k];
    }
    __syncwarp();

    total = tile[padded(last)];
    if (pass.out) {
#pragma unroll
      for (int k = 0; k < OWN; k++) {
        const int at = k * LANES + lane;
        element value = tile[padded(at)];
        if (has_near) value = combine(near, value);
        if (has_far) value = combine(far, value);
        if (at <= last) pass.out[start + done + at] = value;
      }
    }
    __syncwarp();
  }
  if (pass.totals && lane == 0) pass.totals[index] = total;
}

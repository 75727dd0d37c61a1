/* Each output has 2^LANE_BITS threads of a block, its lanes. They are neighbours if LANES_FIRST,
 * and otherwise neighbouring threads take neighbouring outputs. Block (x, y) reduces chunk y of its
 * outputs. With several chunks, the last block to finish merges their PARTIALS in a fixed order, so
 * that the result never depends on timing. */

/* Leaves the total of all lanes in lane 0. `apart` is the distance between lanes, in threads. */
STEP merge_lanes(const cpg_word *w, totals &mine, int lane, int lanes, int apart) {
  __shared__ totals shared[THREADS];
  for (int half = lanes >> 1; half > 0; half >>= 1) {
    if (lane >= half && lane < 2 * half) shared[threadIdx.x] = mine;
    __syncthreads();
    if (lane < half) merge(w, mine, shared[threadIdx.x + half * apart]);
  }
}

/* Bypasses this multiprocessor's cache, which may hold the line from before it was written. */
HELPER totals read_partial(const totals *partial) {
  cpg_u64 words[sizeof(totals) / 8];
#pragma unroll
  for (int k = 0; k < (int)(sizeof(totals) / 8); k++)
    words[k] = ((const volatile cpg_u64 *)partial)[k];
  totals value;
  memcpy(&value, words, sizeof value);
  return value;
}

HELPER bool is_last_to_finish(unsigned *counter) {
  __threadfence();
  __syncthreads();
  const bool last = threadIdx.x == 0 && atomicInc(counter, gridDim.y - 1) == gridDim.y - 1;
  __threadfence();
  return __syncthreads_or(last);
}

STEP add_chunk(const cpg_word *w, totals &mine, offset output, int lane, int lanes) {
  const cpg_i64 begin = blockIdx.y * w[CHUNK].i64;
  const offset end = (offset)min(begin + w[CHUNK].i64, w[LENGTH].i64);
#pragma unroll 1
  for (offset first = (offset)begin + lane; first < end; first += POINTS * lanes) {
    point points[POINTS];
#pragma unroll
    for (int k = 0; k < POINTS; k++)
      fetch(w, points[k], output, first + k * lanes < end ? first + k * lanes : first);
#pragma unroll
    for (int k = 0; k < POINTS; k++) compute(w, points[k]);
#pragma unroll
    for (int k = 0; k < POINTS; k++) {
      if (first + k * lanes >= end) break;
      commit(w, points[k]);
      add(w, mine, points[k], first + k * lanes);
    }
  }
}

extern "C" __global__ void __launch_bounds__(THREADS)
    cpg_kernel(const CPG_IN_PLACE parameter given) {
  const cpg_word *w = given.words;
  const int lane_bits = (int)w[LANE_BITS].i64, output_bits = THREAD_BITS - lane_bits;
  const int lanes = 1 << lane_bits, thread = (int)threadIdx.x;
  const bool lanes_first = w[LANES_FIRST].i64 != 0;
  const int apart = lanes_first ? 1 : 1 << output_bits;
  const int lane = lanes_first ? thread & (lanes - 1) : thread >> output_bits;
  const offset output = ((offset)blockIdx.x << output_bits) +
                        (lanes_first ? thread >> lane_bits : thread & (apart - 1));
  const bool active = output < (offset)w[OUTPUTS].i64;

  totals mine;
  start(w, mine);
  if (active) add_chunk(w, mine, output, lane, lanes);
  merge_lanes(w, mine, lane, lanes, apart);
  if (gridDim.y > 1) {
    totals *partials = (totals *)w[PARTIALS].out + output;
    if (active && lane == 0) partials[blockIdx.y * w[OUTPUTS].i64] = mine;
    if (!is_last_to_finish((unsigned *)w[COUNTERS].out + blockIdx.x)) return;
    start(w, mine);
    for (int chunk = lane; active && chunk < (int)gridDim.y; chunk += lanes)
      merge(w, mine, read_partial(partials + chunk * w[OUTPUTS].i64));
    merge_lanes(w, mine, lane, lanes, apart);
  }
  if (!active || lane != 0) return;
  finish(w, mine, output);
  follow(w, output);
}

/* Each output has 2^LANE_BITS threads of a block, its lanes. They are neighbours if LANES_FIRST,
 * and otherwise neighbouring threads take neighbouring outputs. Block (x, y) reduces chunk y of its
 * outputs. With several chunks, the last block to finish merges their PARTIALS in a fixed order, so
 * that the result never depends on timing.
 *
 * For a product a block takes ROWS such groups of outputs, which share the loads of its factors. */

#define EACH_POINT _Pragma("unroll") for (int k = 0; k < POINTS; k++)
#define EACH_ROW _Pragma("unroll") for (int row = 0; row < ROWS; row++)

/* Leaves the total of all lanes in lane 0. `apart` is the distance between lanes, in threads. */
STEP merge_lanes(const cpg_word *w, totals &mine, int lane, int lanes, int apart) {
  __shared__ totals shared[THREADS];
  for (int half = lanes >> 1; half > 0; half >>= 1) {
    if (lane >= half && lane < 2 * half) shared[threadIdx.x] = mine;
    __syncthreads();
    if (lane < half) merge(w, mine, shared[threadIdx.x + half * apart]);
  }
  if (ROWS > 1) __syncthreads();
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

/* The card is nearly idle by now, so small ones are loaded several at a time. */
STEP merge_partials(const cpg_word *w, totals &mine, const totals *partials, int lane, int lanes) {
  enum { BATCH = sizeof(totals) <= 16 ? 4 : 1 };
  const int chunks = (int)gridDim.y;
#pragma unroll 1
  for (int first = lane; first < chunks; first += BATCH * lanes) {
    totals batch[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++)
      batch[k] = read_partial(partials + min(first + k * lanes, chunks - 1) * w[OUTPUTS].i64);
#pragma unroll
    for (int k = 0; k < BATCH; k++)
      if (first + k * lanes < chunks) merge(w, mine, batch[k]);
  }
}

HELPER bool is_last_to_finish(unsigned *counter) {
  __threadfence();
  __syncthreads();
  const bool last = threadIdx.x == 0 && atomicInc(counter, gridDim.y - 1) == gridDim.y - 1;
  __threadfence();
  return __syncthreads_or(last);
}

/* In place of an output or a place past the end, a thread computes its first again. */
STEP add_chunk(const cpg_word *w, totals *mine, offset output, int spacing, int lane, int lanes) {
  const cpg_i64 begin = blockIdx.y * w[CHUNK].i64;
  const offset end = (offset)min(begin + w[CHUNK].i64, w[LENGTH].i64);
  offset outputs[ROWS];
  point points[POINTS][ROWS];
  EACH_ROW {
    outputs[row] =
        row * spacing < (offset)w[OUTPUTS].i64 - output ? output + row * spacing : output;
    EACH_POINT hold(w, points[k][row], outputs[row]);
  }
#pragma unroll 1
  for (offset first = (offset)begin + lane; first < end; first += POINTS * lanes) {
    EACH_POINT EACH_ROW fetch(w, points[k][row], outputs[row],
                              first + k * lanes < end ? first + k * lanes : first);
    EACH_POINT EACH_ROW compute(w, points[k][row]);
    EACH_POINT {
      if (first + k * lanes >= end) break;
      EACH_ROW if (row == 0 || outputs[row] != output) commit(w, points[k][row]);
      EACH_ROW add(w, mine[row], points[k][row], first + k * lanes);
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
  const int spacing = 1 << output_bits;
  const offset output = ((offset)blockIdx.x * ROWS << output_bits) +
                        (lanes_first ? thread >> lane_bits : thread & (apart - 1));
  const offset left = (offset)w[OUTPUTS].i64 - output;

  totals mine[ROWS];
  EACH_ROW start(w, mine[row]);
  if (left > 0) add_chunk(w, mine, output, spacing, lane, lanes);
  if (!HAS_TOTALS) return;
  EACH_ROW merge_lanes(w, mine[row], lane, lanes, apart);
  if (gridDim.y > 1) {
    totals *partials = (totals *)w[PARTIALS].out + output;
    EACH_ROW if (row * spacing < left && lane == 0)
        partials[blockIdx.y * w[OUTPUTS].i64 + (cpg_i64)row * spacing] = mine[row];
    if (!is_last_to_finish((unsigned *)w[COUNTERS].out + blockIdx.x)) return;
    EACH_ROW {
      start(w, mine[row]);
      if (row * spacing < left)
        merge_partials(w, mine[row], partials + (cpg_i64)row * spacing, lane, lanes);
    }
    EACH_ROW merge_lanes(w, mine[row], lane, lanes, apart);
  }
  EACH_ROW {
    if (row * spacing >= left || lane != 0) return;
    finish(w, mine[row], output + row * spacing);
    follow(w, output + row * spacing);
  }
}

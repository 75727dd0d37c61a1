/* Takes a tile through the stages of a stencil. */
struct array {
  void *data;
  int dims[3];
};

struct parameter {
  int stages, phase, extents[3], before[3], after[3];
  array in[MOST_DEPTH], out[MOST_DEPTH];
  cpg_word words[MOST_WORDS];
};

HELPER point along_strip(point p, int k) {
  p.at[RANK - 1] += RANK == 1 ? k * THREADS : k;
  p.place = k * (RANK == 2 ? WIDTH : THREADS);
  return p;
}

/* Negative if the point is outside. */
HELPER int index_in(const array &a, point p) {
  int index = 0;
  bool outside = false;
#pragma unroll
  for (int axis = RANK - 1; axis >= 0; axis--) {
    outside |= (unsigned)p.at[axis] >= (unsigned)a.dims[axis];
    index = (int)((unsigned)index * a.dims[axis] + p.at[axis]);
  }
  return outside ? -1 : index;
}

template <int PHASE>
STEP compute_strip(int phase, const cpg_word *w, const int *back, point first, element *strip) {
  if constexpr (PHASE + 1 < PERIOD)
    if (phase != PHASE) return compute_strip<PHASE + 1>(phase, w, back, first, strip);
#pragma unroll
  for (int k = 0; k < STRIP; k++) strip[k] = stage<PHASE>(w, back, along_strip(first, k));
}

STEP keep_strip(int stage, const element *strip) {
#pragma unroll
  for (int k = 0; k < STRIP; k++) ring[stage + along_strip({}, k).place] = strip[k];
}

STEP load_strip(const array &a, point first, int stage) {
  element strip[STRIP];
#pragma unroll
  for (int k = 0; k < STRIP; k++)
    strip[k] = ((const element *)a.data)[max(index_in(a, along_strip(first, k)), 0)];
  keep_strip(stage, strip);
}

/* `from` and `to` bound the points inside the margins. */
STEP store_strip(const array &a, point first, int stage, const int *from, const int *to) {
#pragma unroll
  for (int k = 0; k < STRIP; k++) {
    const point p = along_strip(first, k);
    const int index = index_in(a, p);
    bool wanted = index >= 0;
#pragma unroll
    for (int axis = 0; axis < RANK; axis++)
      wanted &= p.at[axis] >= from[axis] && p.at[axis] < to[axis];
    if (wanted) ((element *)a.data)[index] = ring[stage + p.place];
  }
}

extern "C" __global__ void __launch_bounds__(THREADS)
    cpg_kernel(const CPG_IN_PLACE parameter given) {
  const int dims[] = {WIDTH, HEIGHT, LAYERS}, thread = (int)threadIdx.x;
  const int own[] = {thread % WIDTH, thread / WIDTH * (RANK == 2 ? STRIP : 1), 0};
  int from[3], to[3], back[DEPTH];
  point first = {};
  unsigned tile = blockIdx.x;
#pragma unroll
  for (int axis = 0; axis < RANK; axis++) {
    const unsigned useful = dims[axis] - given.before[axis] - given.after[axis];
    const unsigned tiles = (given.extents[axis] + useful - 1) / useful;
    from[axis] = (int)(tile % tiles * useful);
    to[axis] = from[axis] + (int)useful;
    first.at[axis] = from[axis] - given.before[axis] + own[axis];
    tile /= tiles;
  }
#pragma unroll
  for (int k = 0; k < DEPTH; k++) {
    back[k] = PADDING + k * TILE + own[0] + WIDTH * own[1];
    if (given.in[k].data) load_strip(given.in[k], first, back[k]);
  }
#pragma unroll 1
  for (int step = 0, phase = given.phase; step < given.stages; step++) {
    element strip[STRIP];
    __syncthreads();
    compute_strip<0>(phase, given.words + step * STAGE_WORDS, back, first, strip);
    __syncthreads();
    const int oldest = back[DEPTH - 1];
#pragma unroll
    for (int k = DEPTH - 1; k > 0; k--) back[k] = back[k - 1];
    keep_strip(back[0] = oldest, strip);
    phase = phase + 1 == PERIOD ? 0 : phase + 1;
  }
#pragma unroll
  for (int k = 0; k < DEPTH; k++)
    if (given.out[k].data) store_strip(given.out[k], first, back[k], from, to);
}

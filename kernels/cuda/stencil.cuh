/* What the stages of a stencil call; see core/device/stencil.h. A block has a tile of WIDTH x
 * HEIGHT x LAYERS points, and a thread a STRIP of them along the last axis. */
enum { TILE = THREADS * STRIP };

/* The latest DEPTH stages. Past a tile's edge lies rubbish, which reaches only the margins. */
__shared__ element ring[PADDING + DEPTH * TILE + PADDING];

struct point {
  int at[3]; /* in the grid */
  int place; /* in the tile, from the start of the thread's strip */
};

HELPER element near(int stage, point p, int x, int y, int z) {
  return ring[stage + (p.place + x + WIDTH * (y + HEIGHT * z))];
}

HELPER bool within(const cpg_word *box, point p) {
  bool inside = true;
#pragma unroll
  for (int axis = 0; axis < RANK; axis++)
    inside &= (unsigned)(p.at[axis] - (int)box[2 * axis].i64) < (unsigned)box[2 * axis + 1].i64;
  return inside;
}

template <typename T> HELPER T load(const cpg_word *w, point p) {
  int index = 0;
#pragma unroll
  for (int axis = 0; axis < RANK; axis++)
    index += clamp(p.at[axis] + (int)w[3 * axis + 1].i64, w[3 * axis + 2].i64) *
             (int)w[3 * axis + 3].i64;
  return ((const T *)w[0].in)[index];
}

/* `back` says where the thread's strip starts in each earlier stage. */
template <int PHASE> __device__ element stage(const cpg_word *w, const int *back, point p);

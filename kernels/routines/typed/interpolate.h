/* The body of ../interpolate.h for the real type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

CPG_FUNCTION T TYPED(grid_node)(const T *grid, cpg_i64 k) { return grid ? grid[k] : (T)(k + 1); }

/* The cell of the grid that holds `point`, or -1, and the `part` of it that lies before that. A
 * point on a node gets the first of its two cells that bisection meets, as in Octave: that decides
 * whether a NaN beside it shows. Any other has only one, which can be guessed if the grid is even.
 */
CPG_FUNCTION cpg_i64 TYPED(grid_cell)(const T *grid, cpg_i64 length, int is_even, T point,
                                      T *part) {
  const T first = TYPED(grid_node)(grid, 0), last = TYPED(grid_node)(grid, length - 1);
  const T sign = first < last ? 1 : -1, key = sign * point;
  if (!(key >= sign * first && key <= sign * last)) return -1;
  cpg_i64 low = 0, high = length - 1;
  if (!grid) {
    const cpg_i64 reached = (cpg_i64)point;
    *part = point - (T)reached;
    if (*part != 0) return reached - 1;
  } else if (is_even) {
    const T guess = (point - first) / (last - first) * (T)high;
    const cpg_i64 nearest = cpg_min_i64((cpg_i64)(guess + (T)0.5), high);
    if (point != grid[nearest]) {
      low = nearest - (key < sign * grid[nearest]);
      high = low + 1;
    }
  }
  while (high - low > 1) {
    const cpg_i64 middle = (low + high) >> 1;
    if (key < sign * TYPED(grid_node)(grid, middle)) {
      high = middle;
    } else {
      low = middle;
      if (!(key > sign * TYPED(grid_node)(grid, middle + 1))) break;
    }
  }
  const T near = TYPED(grid_node)(grid, low);
  *part = (point - near) / (TYPED(grid_node)(grid, low + 1) - near);
  return low;
}

CPG_FUNCTION void TYPED(interpolate_axes)(int rank, cpg_i64 index, const cpg_word *words) {
  const int flags = (int)words[4].i64;
  T *out = (T *)words[1].out + index;
  T parts[CPG_INTERPOLATE_AXES];
  cpg_i64 first = 0, stride = 1;
  for (int axis = 0; axis < rank; axis++)
    parts[axis] = ((const T *)words[CPG_INTERPOLATE_POINTS(axis)].in)[index];
  for (int axis = 0; axis < rank; axis++) {
    const T *grid = (const T *)words[CPG_INTERPOLATE_GRID(axis)].in;
    const cpg_i64 length = words[CPG_INTERPOLATE_LENGTH(axis)].i64;
    const cpg_i64 cell =
        TYPED(grid_cell)(grid, length, flags >> (axis + 1) & 1, parts[axis], &parts[axis]);
    if (cell < 0) {
      *out = words[2].SUFFIX;
      return;
    }
    first += cell * stride;
    stride *= length;
  }
  T sum = 0;
  for (int corner = 0; corner < 1 << rank; corner++) {
    T weight = 1;
    cpg_i64 at = first;
    stride = 1;
    for (int axis = 0; axis < rank; axis++) {
      const int far = corner >> axis & 1;
      weight *= far ? parts[axis] : 1 - parts[axis];
      at += far ? stride : 0;
      stride *= words[CPG_INTERPOLATE_LENGTH(axis)].i64;
    }
    sum += weight * ((const T *)words[0].in)[at];
  }
  *out = (flags & 1) && TYPED(isna)(sum) ? words[2].SUFFIX : sum;
}

/* With a constant rank the loops unroll, and the parts stay in registers. */
#define WITH_RANK(name, rank)                                                                      \
  CPG_FUNCTION void TYPED(name)(cpg_i64 index, const cpg_word *words) {                            \
    TYPED(interpolate_axes)(rank, index, words);                                                   \
  }
WITH_RANK(interpolate_linear, (int)words[3].i64)
WITH_RANK(interpolate_bilinear, 2)
WITH_RANK(interpolate_trilinear, 3)

#undef WITH_RANK
#undef TYPED
#undef T
#undef SUFFIX

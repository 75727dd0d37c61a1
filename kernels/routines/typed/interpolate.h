/* The body of ../interpolate.h for the real type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* The cell of the grid that holds `point`, or -1. A point on a node gets the first of its two cells
 * that bisection meets, as in Octave: that decides whether a NaN beside it shows. */
CPG_FUNCTION cpg_i64 TYPED(grid_cell)(const T *grid, cpg_i64 length, T point) {
  const T sign = grid[0] < grid[length - 1] ? 1 : -1, key = sign * point;
  if (!(key >= sign * grid[0] && key <= sign * grid[length - 1])) return -1;
  cpg_i64 low = 0, high = length - 1;
  while (high - low > 1) {
    const cpg_i64 middle = (low + high) >> 1;
    if (key < sign * grid[middle])
      high = middle;
    else if (key > sign * grid[middle + 1])
      low = middle;
    else
      return middle;
  }
  return low;
}

CPG_FUNCTION void TYPED(interpolate_linear)(cpg_i64 index, const cpg_word *words) {
  const int rank = (int)words[3].i64;
  T *out = (T *)words[1].out + index;
  T parts[CPG_INTERPOLATE_AXES];
  cpg_i64 first = 0, stride = 1;
  for (int axis = 0; axis < rank; axis++) {
    const T *grid = (const T *)words[CPG_INTERPOLATE_GRID(axis)].in;
    const T point = ((const T *)words[CPG_INTERPOLATE_POINTS(axis)].in)[index];
    const cpg_i64 length = words[CPG_INTERPOLATE_LENGTH(axis)].i64;
    const cpg_i64 cell = TYPED(grid_cell)(grid, length, point);
    if (cell < 0) {
      *out = words[2].SUFFIX;
      return;
    }
    parts[axis] = (point - grid[cell]) / (grid[cell + 1] - grid[cell]);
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
  *out = sum;
}

#undef TYPED
#undef T
#undef SUFFIX

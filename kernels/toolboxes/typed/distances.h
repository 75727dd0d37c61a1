/* Part of distances.h, for one type. */

#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)
#define OWN CPG_PASTE(CPG_DISTANCE_OWN_, SUFFIX)
#define TILE (OWN << CPG_DISTANCE_SIDE_BITS)

#if CPG_FOR_GPU
#define ADD_PRODUCT(sum, a, b) MATH(fma)(a, b, sum)
#else
#define ADD_PRODUCT(sum, a, b) ((sum) + (a) * (b))
#endif

/* The terms that take long in any case share one kernel. */
CPG_FUNCTION_APART T TYPED(long_distance_term)(int term, T x, T y, T power) {
  const T size = MATH(fabs)(x - y);
  if (term == CPG_TERM_POWER) return power == 1 ? size : MATH(pow)(size, power);
  if (term == CPG_TERM_CANBERRA) return size == 0 ? 0 : size / (MATH(fabs)(x) + MATH(fabs)(y));
  if (term == CPG_TERM_CHI_SQUARE) return size * size / (x + y + (T)0x1p-52);
  const T mean = (x + y) / 2;
  if (x < 0 || y < 0) return TYPED(infinity)();
  return (x == 0 ? 0 : x * MATH(log)(x / mean)) + (y == 0 ? 0 : y * MATH(log)(y / mean));
}

/* `kind` is known when the kernel is compiled. CPG_TERM_POWER stands for all the long ones. */
CPG_FUNCTION T TYPED(add_distance_term)(int kind, T sum, T x, T y, T weight,
                                        const cpg_word *words) {
  const T gap = x - y;
  if (kind == CPG_TERM_SQUARE) return ADD_PRODUCT(sum, gap, gap);
  if (kind == CPG_TERM_MAGNITUDE) return sum + MATH(fabs)(gap);
  if (kind == CPG_TERM_LARGEST) return MATH(fmax)(sum, MATH(fabs)(gap));
  if (kind == CPG_TERM_WEIGHTED_SQUARE) return ADD_PRODUCT(sum, weight * gap, gap);
  if (kind == CPG_TERM_UNEQUAL) return x != y ? sum + weight : sum;
  return sum + weight * TYPED(long_distance_term)(CPG_DISTANCE_TERM, x, y, (T)CPG_DISTANCE_POWER);
}

CPG_FUNCTION T TYPED(distance_weight)(int kind, cpg_i64 k, const cpg_word *words) {
  return kind > CPG_TERM_LARGEST && CPG_DISTANCE_WEIGHTS ? ((const T *)CPG_DISTANCE_WEIGHTS)[k] : 1;
}

CPG_FUNCTION T TYPED(finished_distance)(T sum, const cpg_word *words) {
  sum *= (T)CPG_DISTANCE_SCALE;
  return CPG_DISTANCE_ROOT ? MATH(sqrt)(sum) : sum;
}

/* One distance for each index, where a tile would be mostly empty. */
CPG_FUNCTION void TYPED(distance_alone)(int kind, cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = CPG_DISTANCE_ROWS, columns = CPG_DISTANCE_COLUMNS, column = index / rows;
  const T *x = (const T *)CPG_DISTANCE_X + (index - column * rows);
  const T *y = (const T *)CPG_DISTANCE_Y + column;
  T sum = 0;
  for (cpg_i64 k = 0; k < CPG_DISTANCE_DEPTH; k++)
    sum = TYPED(add_distance_term)(kind, sum, x[k * rows], y[k * columns],
                                   TYPED(distance_weight)(kind, k, words), words);
  ((T *)CPG_DISTANCE_OUT)[index] = TYPED(finished_distance)(sum, words);
}

/* Copies `depth` coordinates of a tile's points, from point `first` of `count`. */
CPG_FUNCTION void TYPED(stage_points)(T *stage, int member, const T *points, cpg_i64 first,
                                      cpg_i64 count, int depth) {
  const int point = member % TILE;
  const cpg_b8 exists = first + point < count;
  CPG_UNROLLED
  for (int step = 0; step < CPG_DISTANCE_STAGE; step += CPG_DISTANCE_TEAM / TILE) {
    const int k = step + member / TILE;
    stage[k * TILE + point] = exists && k < depth ? points[first + point + k * count] : 0;
  }
}

/* A tile of distances for each index. */
CPG_FUNCTION void TYPED(distance_tile)(int kind, cpg_i64 index, const cpg_word *words) {
  CPG_SHARED T xs[CPG_DISTANCE_STAGE * TILE], ys[CPG_DISTANCE_STAGE * TILE];
  const cpg_i64 rows = CPG_DISTANCE_ROWS, columns = CPG_DISTANCE_COLUMNS;
  const cpg_u32 tiles_down = (cpg_u32)((rows + TILE - 1) / TILE);
  const cpg_i64 top = (cpg_i64)((cpg_u32)index % tiles_down) * TILE;
  const cpg_i64 left = (cpg_i64)((cpg_u32)index / tiles_down) * TILE;
  T sums[CPG_KEPT(CPG_DISTANCE_TEAM)][OWN][OWN] = {{{0}}};

  for (cpg_i64 done = 0; done < CPG_DISTANCE_DEPTH; done += CPG_DISTANCE_STAGE) {
    const int depth = (int)cpg_min_i64(CPG_DISTANCE_DEPTH - done, CPG_DISTANCE_STAGE);
    CPG_EACH(member, CPG_DISTANCE_TEAM) {
      TYPED(stage_points)(xs, member, (const T *)CPG_DISTANCE_X + done * rows, top, rows, depth);
      TYPED(stage_points)
      (ys, member, (const T *)CPG_DISTANCE_Y + done * columns, left, columns, depth);
    }
    CPG_EACH(member, CPG_DISTANCE_TEAM) {
      for (int k = 0; k < depth; k++) {
        const T weight = TYPED(distance_weight)(kind, done + k, words);
        T x[OWN];
        CPG_UNROLLED
        for (int i = 0; i < OWN; i++)
          x[i] = xs[k * TILE + i * CPG_DISTANCE_SIDE + member % CPG_DISTANCE_SIDE];
        CPG_UNROLLED
        for (int j = 0; j < OWN; j++) {
          const T y = ys[k * TILE + j * CPG_DISTANCE_SIDE + member / CPG_DISTANCE_SIDE];
          CPG_UNROLLED
          for (int i = 0; i < OWN; i++)
            sums[CPG_OWN(member)][j][i] =
                TYPED(add_distance_term)(kind, sums[CPG_OWN(member)][j][i], x[i], y, weight, words);
        }
      }
    }
  }

  CPG_EACH(member, CPG_DISTANCE_TEAM) {
    const cpg_i64 row = top + member % CPG_DISTANCE_SIDE,
                  column = left + member / CPG_DISTANCE_SIDE;
    const int down = (int)cpg_min_i64(rows - row, TILE);
    const int across = (int)cpg_min_i64(columns - column, TILE);
    CPG_UNROLLED
    for (int j = 0; j < OWN; j++) {
      const cpg_i64 at = row + rows * (column + (cpg_i64)j * CPG_DISTANCE_SIDE);
      CPG_UNROLLED
      for (int i = 0; i < OWN; i++)
        if (i * CPG_DISTANCE_SIDE < down && j * CPG_DISTANCE_SIDE < across)
          ((T *)CPG_DISTANCE_OUT)[at + (cpg_i64)i * CPG_DISTANCE_SIDE] =
              TYPED(finished_distance)(sums[CPG_OWN(member)][j][i], words);
    }
  }
}

#define ROUTINES(name, kind)                                                                       \
  CPG_FUNCTION void CPG_PASTE(cpg_##name##_distance_, SUFFIX)(cpg_i64 index,                       \
                                                              const cpg_word *words) {             \
    TYPED(distance_alone)(CPG_TERM_##kind, index, words);                                          \
  }                                                                                                \
  CPG_FUNCTION void CPG_PASTE(cpg_##name##_distances_, SUFFIX)(cpg_i64 index,                      \
                                                               const cpg_word *words) {            \
    TYPED(distance_tile)(CPG_TERM_##kind, index, words);                                           \
  }
ROUTINES(square, SQUARE)
ROUTINES(magnitude, MAGNITUDE)
ROUTINES(largest, LARGEST)
ROUTINES(weighted, WEIGHTED_SQUARE)
ROUTINES(unequal, UNEQUAL)
ROUTINES(long, POWER)

#undef ROUTINES
#undef ADD_PRODUCT
#undef TILE
#undef OWN
#undef TYPED
#undef T
#undef MATH
#undef SUFFIX

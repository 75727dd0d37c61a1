/* Jacobi's methods. Under the page stands the product of the rotations if WIDTH is not 0, and under
 * that a row with a number for each column. `info` is 1 if a page is not finite, is not Hermitian
 * where it must be, or does not converge. */
#define MOST_SWEEPS 40
#define NOTE(column) RE(AT(height, column))

/* A tournament: in each of `(n - 1) | 1` rounds, `(n + 1) / 2` pairs that share no column. With an
 * odd `n`, the first pair of a round is none. */
CPG_FUNCTION void NAMED(pair)(int n, int round, int pair, int *p, int *q) {
  const int last = (n - 1) | 1, up = round + pair, down = round - pair;
  const int one = up < last ? up : up - last, other = pair == 0  ? last
                                                      : down < 0 ? down + last
                                                                 : down;
  *p = one < other ? one : other;
  *q = one < other ? other : one;
}

/* The smaller rotation that makes [first, mixed; mixed', second] diagonal. Gives its tangent. */
CPG_FUNCTION R NAMED(rotation)(R first, R second, T mixed, R size, R *cosine, T *sine) {
  const R ratio = (second - first) / (2 * size), steep = M(fabs)(ratio);
  const R root = steep > 1 / EPSILON ? steep : M(sqrt)(1 + steep * steep);
  const R tangent = M(copysign)(1 / (steep + root), ratio);
  *cosine = 1 / M(sqrt)(1 + tangent * tangent);
  const T direction = COMPLEX ? DIVIDED(mixed, size) : NUMBER(M(copysign)((R)1, RE(mixed)));
  *sine = SCALED(direction, tangent * *cosine);
  return tangent;
}

CPG_FUNCTION void NAMED(rotate)(T *x, T *y, int apart, int count, R cosine, T sine) {
  EACH(k, 0, count) {
    const int at = k * apart;
    const T u = x[at], v = y[at];
    x[at] = MINUS(SCALED(u, cosine), TIMES(CONJ(sine), v));
    y[at] = PLUS(SCALED(v, cosine), TIMES(sine, u));
  }
}

/* Loads and scales the page, and starts the product. Gives the factor, or 0 if it is not finite. */
CPG_FUNCTION R NAMED(start_rotations)(T *room, int step, const T *from, int rows, int columns,
                                      int height) {
  R largest = 0;
  NAMED(load)(room, step, from, rows, columns);
  SHARE(j, 0, columns) EACH(i, 0, rows) largest = NAMED(larger_part)(largest, AT(i, j));
  largest = LARGEST(largest);
  const R factor = largest < INFINITE_SIZE ? NAMED(factor_for)(largest, TOP) : 0;
  SHARE(j, 0, columns) {
    EACH(i, 0, rows) AT(i, j) = SCALED(AT(i, j), factor);
    EACH(i, rows, height + 1) AT(i, j) = NUMBER(i - rows == j ? (R)1 : (R)0);
  }
  MEET();
  return factor;
}

/* Sorts the columns, from row `first` down, so that their notes rise. */
CPG_FUNCTION void NAMED(sort_columns)(T *room, int step, int first, int height, int columns) {
  ROLLED for (int round = 0; round < columns; round += 2) EACH(odd, 0, 2) {
    MEET();
    SHARE(pair, 0, (columns - odd) / 2) {
      const int j = 2 * pair + odd;
      if (NOTE(j) > NOTE(j + 1))
        EACH(i, first, height + 1) NAMED(exchange)(&AT(i, j), &AT(i, j + 1));
    }
  }
  MEET();
}

/* Makes two columns orthogonal, unless they are, or all that is left of one is rounding. */
CPG_FUNCTION int NAMED(orthogonalise)(T *x, T *y, int rows, int height) {
  R first = 0, second = 0, cosine = 1;
  T mixed = NUMBER(0), sine = mixed;
  EACH(i, 0, rows) {
    first += ABS2(x[i]);
    second += ABS2(y[i]);
    mixed = PLUS(mixed, TIMES(CONJ(x[i]), y[i]));
  }
  const R size = ABS(mixed), tolerance = rows > 16 ? 4 * EPSILON : 2 * EPSILON;
  if (!(first > RE(x[height]) && second > RE(y[height]) &&
        size > tolerance * M(sqrt)(first) * M(sqrt)(second)))
    return 0;
  (void)NAMED(rotation)(first, second, mixed, size, &cosine, &sine);
  NAMED(rotate)(x, y, 1, height, cosine, sine);
  return 1;
}

/* For no more columns than rows. The results are the values, WIDTH left vectors, and the right. */
CPG_FUNCTION void NAMED(svd)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int m = ROWS, n = COLUMNS, height = m + (WIDTH > 0 ? n : 0), step = STEP_FOR(height + 1);
  const R factor = NAMED(start_rotations)(room, step, PAGE_OF(a), m, n, height);
  SHARE(j, 0, n) {
    R sum = 0;
    EACH(i, 0, m) sum += ABS2(AT(i, j));
    NOTE(j) = M(fmax)(sum * (EPSILON * EPSILON * EPSILON), TINY_SQUARE);
  }
  int moved = 1;
  ROLLED for (int sweep = 0; sweep < MOST_SWEEPS && ANY(moved); sweep++) {
    moved = 0;
    EACH(round, 0, (n - 1) | 1) {
      MEET();
      SHARE(pair, n % 2, (n + 1) / 2) {
        int p = 0, q = 0;
        NAMED(pair)(n, round, pair, &p, &q);
        moved |= NAMED(orthogonalise)(&AT(0, p), &AT(0, q), m, height);
      }
    }
  }
  moved = LARGEST((R)moved) > 0;
  if (LANE == 0) job->info[page] = moved || factor == 0;
  MEET();
  SHARE(j, 0, n) {
    R own = 1;
    const R length = NAMED(scaled_length)(&AT(0, j), m, &own);
    NOTE(j) = -length / own;
  }
  NAMED(sort_columns)(room, step, WIDTH > 0 ? 0 : height, height, n);
  SHARE(j, 0, n)((R *)job->out[0])[page * n + j] = -NOTE(j) / factor;
  if (WIDTH == 0) return;
  NAMED(store)(&AT(m, 0), step, (T *)job->out[2] + page * n * n, n, n);
  /* The columns are the left vectors but for their lengths, which may be zero. Their Q has them
   * all, and their R is a real diagonal. */
  NAMED(triangulate)(room, step, m, n, WIDTH);
  T *left = (T *)job->out[1] + page * m * WIDTH;
  SHARE(k, 0, m * WIDTH) {
    const int j = k / m;
    left[k] = SCALED(AT(k % m, n + 1 + j), j < n && RE(AT(j, j)) < 0 ? (R)-1 : (R)1);
  }
}

/* One round of rotations from both sides. Each pair's is kept in four places after the columns. */
CPG_FUNCTION int NAMED(diagonalise_pairs)(T *room, int step, int n, int height, int round) {
  int moved = 0, p = 0, q = 0;
  SHARE(pair, n % 2, (n + 1) / 2) {
    NAMED(pair)(n, round, pair, &p, &q);
    const R first = RE(AT(p, p)), second = RE(AT(q, q)), size = ABS(AT(p, q));
    R cosine = 1, shift = 0;
    T sine = NUMBER(0), *kept = &AT(4 * pair, n);
    if (size > M(fmin)(NOTE(p), NOTE(q)) && size > EPSILON / 2 * M(sqrt)(M(fabs)(first * second))) {
      shift = size * NAMED(rotation)(first, second, AT(p, q), size, &cosine, &sine);
      NAMED(rotate)(&AT(0, p), &AT(0, q), 1, height, cosine, sine);
      moved = 1;
    }
    kept[0] = NUMBER(cosine), kept[1] = CONJ(sine);
    kept[2] = NUMBER(first - shift), kept[3] = NUMBER(second + shift);
  }
  MEET();
  SHARE(pair, n % 2, (n + 1) / 2) {
    NAMED(pair)(n, round, pair, &p, &q);
    const T *kept = &AT(4 * pair, n);
    if (!IS_ZERO(kept[1])) NAMED(rotate)(&AT(p, 0), &AT(q, 0), step, n, RE(kept[0]), kept[1]);
    AT(p, p) = kept[2], AT(q, q) = kept[3];
    AT(p, q) = AT(q, p) = NUMBER(0);
  }
  MEET();
  return moved;
}

/* The results are the rising values, and the vectors if WIDTH is not 0. */
CPG_FUNCTION void NAMED(hermitian_eig)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int n = ROWS, height = WIDTH > 0 ? 2 * n : n, step = STEP_FOR(height + 1);
  const R factor = NAMED(start_rotations)(room, step, PAGE_OF(a), n, n, height);
  int refused = factor == 0, moved = 1;
  SHARE(j, 0, n) {
    R largest = 0;
    EACH(i, 0, n) {
      largest = NAMED(larger_part)(largest, AT(i, j));
      refused |= RE(AT(i, j)) != RE(AT(j, i)) || IM(AT(i, j)) != -IM(AT(j, i));
    }
    NOTE(j) = largest * (EPSILON / 1024);
  }
  refused = LARGEST((R)refused) > 0;
  MEET();
  ROLLED for (int sweep = 0; sweep < MOST_SWEEPS && ANY(moved && !refused); sweep++) {
    moved = 0;
    EACH(round, 0, (n - 1) | 1) moved |= NAMED(diagonalise_pairs)(room, step, n, height, round);
  }
  moved = LARGEST((R)moved) > 0;
  if (LANE == 0) job->info[page] = moved || refused;
  SHARE(j, 0, n) NOTE(j) = RE(AT(j, j));
  NAMED(sort_columns)(room, step, n, height, n);
  SHARE(j, 0, n)((R *)job->out[0])[page * n + j] = NOTE(j) / factor;
  if (WIDTH > 0) NAMED(store)(&AT(n, 0), step, (T *)job->out[1] + page * n * n, n, n);
}

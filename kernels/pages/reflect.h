/* Householder's method, with LAPACK's signs. */

/* `x -= v * (scale * v' * x)`, where the first element of `v` stands for 1. */
CPG_FUNCTION void NAMED(reflect)(const T *v, T scale, T *x, int count) {
  if (IS_ZERO(scale)) return;
  T share = x[0];
  EACH(i, 1, count) share = PLUS(share, TIMES(CONJ(v[i]), x[i]));
  share = TIMES(scale, share);
  x[0] = MINUS(x[0], share);
  EACH(i, 1, count) x[i] = MINUS(x[i], TIMES(v[i], share));
}

/* Leaves R with the reflectors below it, and their scales in column `columns`. The first `width`
 * columns of Q follow that. */
CPG_FUNCTION void NAMED(triangulate)(T *room, int step, int rows, int columns, int width) {
  const int count = rows < columns ? rows : columns;
  EACH(k, 0, count) {
    R factor = 1;
    const R length = NAMED(scaled_length)(&AT(k, k), rows - k, &factor);
    const T head = SCALED(AT(k, k), factor);
    int settled = IM(head) == 0;
    EACH(i, k + 1, rows) settled &= IS_ZERO(AT(i, k));
    const R diagonal = -M(copysign)(length, RE(head));
    const T gap = MINUS(head, NUMBER(diagonal)), shrink = OVER(NUMBER(1), gap);
    const T scale = settled ? NUMBER(0) : DIVIDED(gap, -diagonal);
    MEET();
    SHARE(i, k, rows) {
      const T x = SCALED(AT(i, k), factor);
      if (!settled) AT(i, k) = i == k ? NUMBER(diagonal / factor) : TIMES(x, shrink);
    }
    if (LANE == 0) AT(k, columns) = scale;
    MEET();
    SHARE(j, k + 1, columns) NAMED(reflect)(&AT(k, k), CONJ(scale), &AT(k, j), rows - k);
    MEET();
  }
  SHARE(j, 0, width) {
    T *q = &AT(0, columns + 1 + j);
    EACH(i, 0, rows) q[i] = NUMBER(i == j ? (R)1 : (R)0);
    EACH(back, 0, count) {
      const int k = count - 1 - back;
      if (k <= j) NAMED(reflect)(&AT(k, k), AT(k, columns), q + k, rows - k);
    }
  }
  MEET();
}

/* The results are WIDTH columns of Q, and as many rows of R. Unless that is to be `upper`, the
 * scaled reflectors are below its diagonal. */
CPG_FUNCTION void NAMED(qr)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int step = STEP_FOR(ROWS);
  NAMED(load)(room, step, PAGE_OF(a), ROWS, COLUMNS);
  NAMED(triangulate)(room, step, ROWS, COLUMNS, WIDTH);
  NAMED(store)(&AT(0, COLUMNS + 1), step, (T *)job->out[0] + page * ROWS * WIDTH, ROWS, WIDTH);
  T *r = (T *)job->out[1] + page * WIDTH * COLUMNS;
  SHARE(k, 0, WIDTH * COLUMNS) {
    const int i = k % WIDTH, j = k / WIDTH;
    r[k] = i <= j ? AT(i, j) : job->upper ? NUMBER(0) : TIMES(AT(i, j), AT(j, COLUMNS));
  }
}

/* Gaussian elimination and Cholesky's method, on square pages. */

/* LU with LAPACK's choice of pivots. The diagonal is left with their reciprocals, column n with the
 * row of the page that each row was, and column n + 1 with the pivots. Gives a bit for each step
 * that exchanged rows. */
CPG_FUNCTION cpg_u32 NAMED(eliminate)(T *room, int step, int n) {
  cpg_u32 exchanges = 0;
  SHARE(i, 0, n) AT(i, n) = NUMBER((R)i);
  EACH(k, 0, n) {
    int best = k;
    R largest = -1;
    T pivot = AT(k, k);
    EACH(i, k, n) {
      const T x = AT(i, k);
      const R size = M(fabs)(RE(x)) + (COMPLEX ? M(fabs)(IM(x)) : (R)-0.0F);
      if (size > largest || size != size) best = i, largest = size, pivot = x;
    }
    exchanges |= (cpg_u32)(best != k) << k;
    MEET();
    if (LANES > 1) {
      SHARE(j, 0, n + 1) NAMED(exchange)(&AT(k, j), &AT(best, j));
    } else {
      EACH(i, k + 1, n) EACH(j, 0, n + 1) {
        const T upper = AT(k, j), lower = AT(i, j);
        AT(k, j) = i == best ? lower : upper;
        AT(i, j) = i == best ? upper : lower;
      }
    }
    MEET();
    const T reciprocal = OVER(NUMBER(1), pivot);
    const int overflows = !(NAMED(larger_part)(0, reciprocal) < INFINITE_SIZE);
    SHARE(i, k + 1, n) {
      T multiple = TIMES(AT(i, k), reciprocal);
      if (overflows) multiple = IS_ZERO(pivot) ? pivot : OVER(AT(i, k), pivot);
      AT(i, k) = multiple;
      EACH(j, k + 1, n) AT(i, j) = MINUS(AT(i, j), TIMES(multiple, AT(k, j)));
    }
    if (LANE == 0) AT(k, k) = reciprocal, AT(k, n + 1) = pivot;
    MEET();
  }
  return exchanges;
}

/* As on the host, a system divides by the pivots, and an inverse multiplies by reciprocals. */
CPG_FUNCTION void NAMED(substitute)(const T *room, int step, int n, int divides, T *x) {
  EACH(i, 1, n) {
    T sum = x[i];
    EACH(j, 0, i) sum = MINUS(sum, TIMES(AT(i, j), x[j]));
    x[i] = sum;
  }
  EACH(back, 0, n) {
    const int i = n - 1 - back;
    T sum = x[i];
    EACH(j, 0, back) sum = MINUS(sum, TIMES(AT(i, n - 1 - j), x[n - 1 - j]));
    x[i] = divides ? OVER(sum, AT(i, n + 1)) : TIMES(sum, AT(i, i));
  }
}

CPG_FUNCTION R NAMED(sum_of_sizes)(const T *x, int count) {
  R sum = 0;
  EACH(k, 0, count) sum += ABS(x[k]);
  return sum;
}

/* The results are the solutions for the `sides` columns of `b`, or with none the inverse, and the
 * reciprocal condition in the 1-norm. */
CPG_FUNCTION void NAMED(solve)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int n = ROWS, step = STEP_FOR(n), sides = job->sides;
  T *out = (T *)job->out[0] + page * n * (sides > 0 ? sides : n), x[MOST_ROWS];
  R norm = 0, inverse_norm = 0;
  NAMED(load)(room, step, PAGE_OF(a), n, n);
  SHARE(j, 0, n) norm = NAMED(larger)(norm, NAMED(sum_of_sizes)(&AT(0, j), n));
  (void)NAMED(eliminate)(room, step, n);
  ROLLED for (int j = LANE; j < n; j += LANES) {
    EACH(i, 0, n) x[i] = NUMBER(RE(AT(i, n)) == (R)j ? (R)1 : (R)0);
    NAMED(substitute)(room, step, n, 0, x);
    inverse_norm = NAMED(larger)(inverse_norm, NAMED(sum_of_sizes)(x, n));
    if (sides == 0) EACH(i, 0, n) out[i + n * j] = x[i];
  }
  ROLLED for (cpg_i64 j = LANE; j < sides; j += LANES) {
    EACH(i, 0, n) x[i] = PAGE_OF(b)[(int)RE(AT(i, n)) + n * j];
    NAMED(substitute)(room, step, n, 1, x);
    EACH(i, 0, n) out[i + n * j] = x[i];
  }
  norm = LARGEST(norm);
  const R condition = norm * LARGEST(inverse_norm), rcond = condition > 0 ? 1 / condition : 0;
  if (LANE == 0) ((R *)job->out[1])[page] = rcond;
}

/* The result is the pivots, each negated if it took an exchange of rows. */
CPG_FUNCTION void NAMED(find_pivots)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int n = ROWS, step = STEP_FOR(n);
  NAMED(load)(room, step, PAGE_OF(a), n, n);
  const cpg_u32 exchanges = NAMED(eliminate)(room, step, n);
  T *out = (T *)job->out[0] + page * n;
  SHARE(k, 0, n) out[k] = SCALED(AT(k, n + 1), exchanges >> k & 1 ? (R)-1 : (R)1);
}

/* Reads the lower or the `upper` triangle, and gives that factor. `info` is the order of the first
 * leading minor that is not positive. */
CPG_FUNCTION void NAMED(cholesky)(const cpg_page_job *job, cpg_i64 page, void *memory) {
  T *room = (T *)memory;
  const int n = ROWS, step = STEP_FOR(n);
  const int down = job->upper ? n : 1, across = job->upper ? 1 : n;
  int failed_at = 0;
  /* The transpose of a Hermitian matrix has the transposed factors. */
  SHARE(i, 0, n) EACH(j, 0, i + 1) AT(i, j) = PAGE_OF(a)[i * down + j * across];
  MEET();
  EACH(k, 0, n) {
    SHARE(i, k, n) {
      T sum = AT(i, k);
      EACH(j, 0, k) sum = MINUS(sum, TIMES(AT(i, j), CONJ(AT(k, j))));
      AT(i, k) = sum;
    }
    MEET();
    const R pivot = RE(AT(k, k)), root = M(sqrt)(pivot);
    if (failed_at == 0 && !(pivot > 0)) failed_at = k + 1;
    MEET();
    SHARE(i, k, n) AT(i, k) = i == k ? NUMBER(root) : DIVIDED(AT(i, k), root);
    MEET();
  }
  T *out = (T *)job->out[0] + page * n * n;
  SHARE(k, 0, n * n) {
    const int i = k % n, j = k / n;
    const T x = i >= j ? AT(i, j) : AT(j, i);
    out[k] = (job->upper ? i <= j : i >= j) ? x : NUMBER(0);
  }
  if (LANE == 0) job->info[page] = failed_at;
}

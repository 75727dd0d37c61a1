/* What the methods are written in. Before it come the macros
 *
 *   SINGLE, COMPLEX        0 or 1
 *   NAMED(name)            a function's name for this type
 *   ROWS, COLUMNS, WIDTH   those of `job`, or constants
 *   LANES, LANE            the threads of a team, and which this is
 *   MEET()                 what the team has written is then seen by all of it
 *   ANY(flag)              whether it is set in this team, or in another that runs in step
 *   LARGEST(size)          of those of the team
 *   UNROLLED               goes before a loop
 *
 * Every thread reaches each MEET, ANY and LARGEST. Each sum is one thread's, so no bit depends on
 * the number of lanes. A team has `room`, which is registers if it is one thread and the lengths
 * are constants: so no index into it depends on data. */
#undef R
#undef T
#undef M
#undef OF_COMPLEX
#undef EPSILON
#undef TOP
#undef MOST_POWER
#undef TINY_SQUARE

#if SINGLE
#define R cpg_f32
#define M(name) name##f
#define OF_COMPLEX(name) cpg_##name##_c64
#define EPSILON 0x1p-23F
#define TOP 40 /* the exponent that a page is scaled to before it is squared */
#define MOST_POWER 124
#define TINY_SQUARE 0x1p-80F
#else
#define R cpg_f64
#define M(name) name
#define OF_COMPLEX(name) cpg_##name##_c128
#define EPSILON 0x1p-52
#define TOP 400
#define MOST_POWER 1020
#define TINY_SQUARE 0x1p-800
#endif

#if !COMPLEX
#define T R
#elif SINGLE
#define T cpg_c64
#else
#define T cpg_c128
#endif

#undef RE
#undef IM
#undef EITHER
#if COMPLEX
#define RE(x) (x).re
#define IM(x) (x).im
#define EITHER(real, name, ...) OF_COMPLEX(name)(__VA_ARGS__)
#else
#define RE(x) (x)
#define IM(x) ((R)0)
#define EITHER(real, name, ...) (real)
#endif

#define PLUS(a, b) EITHER((a) + (b), plus, a, b)
#define MINUS(a, b) EITHER((a) - (b), minus, a, b)
#define TIMES(a, b) EITHER((a) * (b), plain_product, a, b)
#define OVER(a, b) EITHER((a) / (b), rdivide, a, b)
#define CONJ(x) EITHER(x, conj, x)
#define ABS(x) EITHER(M(fabs)(x), abs, x)
#define ABS2(x) EITHER((x) * (x), abs2, x)
#define IS_ZERO(x) (RE(x) == 0 && IM(x) == 0)
#define NUMBER(re) NAMED(number)(re, 0)
#define SCALED(x, factor) NAMED(number)(RE(x) * (factor), IM(x) * (factor))
#define DIVIDED(x, divisor) NAMED(number)(RE(x) / (divisor), IM(x) / (divisor))
#define INFINITE_SIZE ((R)cpg_infinity_f32())

/* A thread takes all of these, or its share. */
#define EACH(k, first, end) UNROLLED for (int k = (first); k < (end); k++)
#define SHARE(k, first, end) UNROLLED for (int k = (first) + LANE; k < (end); k += LANES)
/* An odd step between columns spreads a row over the banks of shared memory. */
#define STEP_FOR(rows) ((rows) | 1)
#define AT(row, column) room[(row) + step * (column)]
#define PAGE_OF(operand) ((const T *)job->operand.data + page * job->operand.page_steps[0])

CPG_FUNCTION T NAMED(number)(R re, R im) {
#if COMPLEX
  const T z = {re, im};
  return z;
#else
  return (void)im, re;
#endif
}

/* The larger, where a NaN counts as infinite. */
CPG_FUNCTION R NAMED(larger)(R largest, R size) {
  return size <= largest ? largest : size > largest ? size : INFINITE_SIZE;
}

CPG_FUNCTION R NAMED(larger_part)(R largest, T x) {
  largest = NAMED(larger)(largest, M(fabs)(RE(x)));
  return COMPLEX ? NAMED(larger)(largest, M(fabs)(IM(x))) : largest;
}

/* The power of two that brings a size towards that exponent. */
CPG_FUNCTION R NAMED(factor_for)(R size, int exponent) {
  int own = exponent;
  if (size < INFINITE_SIZE) (void)M(frexp)(size, &own);
  const int power = exponent - own;
  return M(ldexp)((R)1, power > MOST_POWER    ? MOST_POWER
                        : power < -MOST_POWER ? -MOST_POWER
                                              : power);
}

/* The length of a vector, times the power of two that `*factor` gets. */
CPG_FUNCTION R NAMED(scaled_length)(const T *x, int count, R *factor) {
  R largest = 0, sum = 0;
  EACH(k, 0, count) largest = NAMED(larger_part)(largest, x[k]);
  *factor = NAMED(factor_for)(largest, 0);
  EACH(k, 0, count) {
    const T scaled = SCALED(x[k], *factor);
    sum += ABS2(scaled);
  }
  return M(sqrt)(sum);
}

CPG_FUNCTION void NAMED(load)(T *room, int step, const T *from, int rows, int columns) {
  SHARE(k, 0, rows * columns) AT(k % rows, k / rows) = from[k];
  MEET();
}

CPG_FUNCTION void NAMED(store)(const T *room, int step, T *to, int rows, int columns) {
  SHARE(k, 0, rows * columns) to[k] = AT(k % rows, k / rows);
}

CPG_FUNCTION void NAMED(exchange)(T *x, T *y) {
  const T kept = *x;
  *x = *y;
  *y = kept;
}

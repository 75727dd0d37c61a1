/* Half spectra against the definition, and random draws at the ends of their ranges. */
#include <complex.h>
#include <math.h>

#include "check.h"
#include "cpgpu.h"

enum { MOST = 256 };

/* One frequency of the transform of `x`, which has rank 3. */
static double complex by_definition(const double *x, const cpg_shape *shape, int first, int end,
                                    const int64_t *frequency) {
  double complex sum = 0;
  for (int64_t k = 0; k < cpg_shape_count(shape); k++) {
    double turns = 0, weight = 1;
    for (int64_t axis = 0, rest = k; axis < 3; rest /= shape->dims[axis++]) {
      const int64_t place = rest % shape->dims[axis];
      if (axis >= first && axis < end)
        turns += (double)(place * frequency[axis]) / (double)shape->dims[axis];
      else
        weight *= place == frequency[axis];
    }
    sum += weight * x[k] * cexp(-2 * M_PI * I * turns);
  }
  return sum;
}

static void check_half_spectrum(const cpg_shape *shape, int first, int end) {
  double x[MOST] = {0}, back[MOST] = {0};
  double complex got[MOST] = {0};
  for (int k = 0; k < MOST; k++) x[k] = sin(k * k + 1);
  cpg_scope s = cpg_open_scope();
  cpg_array *half = CPG_IN(&s, cpg_upload, CPG_FLOAT64, shape, x);
  half = CPG_IN(&s, cpg_real_fft, half, first, end);
  CPG_DO(&s, cpg_download(half, CPG_COMPLEX128, got));
  CHECK(half && cpg_dim(half, first) == shape->dims[first] / 2 + 1);
  for (int64_t k = 0; half && k < cpg_count(half); k++) {
    const int64_t rows = cpg_dim(half, 0), columns = cpg_dim(half, 1);
    const int64_t frequency[] = {k % rows, k / rows % columns, k / rows / columns};
    CHECK(cabs(got[k] - by_definition(x, shape, first, end, frequency)) < 1e-12);
  }
  cpg_array *whole = CPG_IN(&s, cpg_real_ifft, half, first, end, shape->dims[first]);
  CHECK_OK(cpg_close_and_read(&s, whole, CPG_FLOAT64, back));
  for (int64_t k = 0; k < cpg_shape_count(shape); k++) CHECK(fabs(back[k] - x[k]) < 1e-14);
}

static void test_half_spectra(void) {
  static const cpg_shape shapes[] = {{3, {4, 5, 6}}, {3, {7, 2, 3}}, {3, {1, 6, 1}}};
  for (int k = 0; k < 3; k++)
    for (int first = 0; first < 3; first++)
      for (int end = first + 1; end <= 3; end++) check_half_spectrum(&shapes[k], first, end);
  CHECK_OK(cpg_free_caches());
  CHECK(cpg_get_stats().bytes_in_use == 0);
}

static uint64_t bits_at(int64_t counter, int64_t key) {
  uint64_t bits = 0;
  cpg_scope s = cpg_open_scope();
  cpg_array *x =
      cpg_in_binary(&s, CPG_OP_random_bits, cpg_in_int64(&s, counter), cpg_in_int64(&s, key));
  CHECK_OK(cpg_close_and_read(&s, x, CPG_INT64, &bits));
  return bits;
}

/* The values are those of cuRAND's `curand_Philox4x32_10`. */
static void test_philox(void) {
  CHECK(bits_at(0, 0) == 0xe169c58d6627e8d5U);
  CHECK(bits_at(0x123456789abcdef, 0x243f6a8885a308d3) == 0x25adef041334b4b2U);
  CHECK(bits_at(-1, -1) == 0x430ac65a4d18d7d2U);
}

/* Were no draw repeated, three quarters of these would fall in the lower two thirds. */
static void test_widest_ranges(void) {
  enum { DRAWS = 4000 };
  static int64_t got[DRAWS];
  const int64_t highest[] = {(INT64_C(1) << 62) - 1, INT64_MAX};
  const double negative[] = {2.0 / 3, 0.5};
  cpg_generator generator = {1, UINT64_MAX - 9};
  for (int k = 0; k < 2; k++) {
    cpg_scope s = cpg_open_scope();
    const cpg_shape shape = {1, {DRAWS}};
    cpg_array *x = CPG_IN(&s, cpg_random_integers, &generator, INT64_MIN, highest[k], &shape);
    CHECK_OK(cpg_close_and_read(&s, x, CPG_INT64, got));
    double count = 0;
    for (int i = 0; i < DRAWS; i++) count += got[i] < 0;
    CHECK(fabs(count / DRAWS - negative[k]) < 0.026);
  }
  CHECK(generator.counter == 2 * DRAWS - 10);
}

static void test_refusals(void) {
  const cpg_shape shape = {1, {3}};
  cpg_generator generator = {1, 2};
  cpg_array *x = NULL;
  CHECK(cpg_random(&generator, CPG_GAMMA, NULL, CPG_FLOAT64, &shape, &x) == CPG_ERROR_ARGUMENT);
  CHECK(cpg_random(&generator, CPG_NORMAL, NULL, CPG_INT8, &shape, &x) == CPG_ERROR_TYPE);
  CHECK(cpg_random_integers(&generator, 2, 1, &shape, &x) == CPG_ERROR_ARGUMENT);
  CHECK(cpg_random_places(&generator, 2, 3, &x) == CPG_ERROR_ARGUMENT);
  CHECK(!x && generator.counter == 2);
}

int main(void) {
  RUN(test_half_spectra);
  RUN(test_philox);
  RUN(test_widest_ranges);
  RUN(test_refusals);
  return check_summary();
}

/* What convolutions and filters share. */
#ifndef CPG_CONVOLVE_H
#define CPG_CONVOLVE_H

#include "core/graph/steps.h"
#include "kernels/routines/filter.h"

/* The initializer of a table of routines, by type. */
#define CPG_FLOATING_ROUTINES(name, team)                                                          \
  {                                                                                                \
    [CPG_FLOAT32] = CPG_TEAM_ROUTINE(name##_f32, team),                                            \
    [CPG_FLOAT64] = CPG_TEAM_ROUTINE(name##_f64, team),                                            \
    [CPG_COMPLEX64] = CPG_TEAM_ROUTINE(name##_c64, team),                                          \
    [CPG_COMPLEX128] = CPG_TEAM_ROUTINE(name##_c128, team)                                         \
  }

/* Runs the routine `name` of a floating type. */
#define CPG_RUN_FLOATING(s, name, team, dtype, count, words)                                       \
  do {                                                                                             \
    static const cpg_routine routines_[CPG_DTYPE_COUNT] = CPG_FLOATING_ROUTINES(name, team);       \
    CPG_IN_ROUTINE(s, &routines_[dtype], count, words);                                            \
  } while (0)

/* On the cpu back end, shorter columns are quicker an output at a time. */
enum { CPG_LEAST_STRIP = 4 };

/* The second may be NULL. */
static inline cpg_status cpg_accept_filtered(const cpg_array *first, const cpg_array *x) {
  if (!x || (cpg_is_floating(cpg_dtype_of(x)) && cpg_part_type(x) == cpg_part_type(first)))
    return CPG_OK;
  return CPG_FAIL(CPG_ERROR_TYPE, "the operands must be floating, and of one precision");
}

typedef struct {
  int64_t length, taps, outputs, skipped;
} cpg_convolved_axis;

/* A convolution of as many axes as a routine handles. */
typedef struct {
  cpg_dtype dtype;
  cpg_convolved_axis axes[CPG_CONVOLVE_AXES];
  const void *x, *kernel;
  void *out;
  int filtered;        /* for a filter without feedback, its axis, from 1 */
  const void *initial; /* and its state */
  bool every_tap;      /* whether zeros count too, against Inf and NaN */
} cpg_convolving;

/* The elements of the operands and of the result. */
static inline cpg_convolved_axis cpg_convolved_volume(const cpg_convolved_axis *axes, int rank) {
  cpg_convolved_axis all = {1, 1, 1, 0};
  for (int k = 0; k < rank; k++) {
    all.length *= axes[k].length;
    all.taps *= axes[k].taps;
    all.outputs *= axes[k].outputs;
  }
  return all;
}

void cpg_set_convolving_words(const cpg_convolving *c, cpg_word *words);

/* Each of these does the work and gives true, if it suits the sizes. */

/* By tiles, which give a filter the bits of a plain loop, or if `may_round` by transforms. */
bool cpg_in_large_convolution(cpg_scope *s, const cpg_convolving *c, bool may_round);
/* Leaves NaN in the outputs that must be summed instead. `marked` gets CPG_CONVOLVE_MARKED. */
bool cpg_in_convolved_spectra(cpg_scope *s, const cpg_convolving *c, void **marked);

enum { CPG_MOST_ORDER_IN_PARTS = 32 };

/* A filter that is being run. */
typedef struct {
  cpg_dtype dtype;
  cpg_lines lines;
  bool may_round;
  cpg_word words[CPG_FILTER_WORDS];
} cpg_filtering;

/* `feedback` has pairs of parts, of which those past `poles` are zero or missing. */
bool cpg_in_filtered_parts(cpg_scope *s, const cpg_filtering *f, int poles, const double *feedback);

/* This always does: it leaves out the feedback. */
void cpg_in_filtered_forward(cpg_scope *s, const cpg_filtering *f);

/* The parameters of the two primitives, which their rules read too. */
typedef struct {
  cpg_convolution part;
  bool every_tap, early;
} cpg_convolution_form;

typedef struct {
  cpg_lines lines;
  int64_t order;
  bool recursive, has_state, may_round;
  int poles; /* 0 unless they are few, and `feedback` has them */
  double feedback[2 * (CPG_MOST_ORDER_IN_PARTS + 1)];
} cpg_filter_form;

#endif

/* Factoring a square matrix by its structure, with one wait where that can be guessed. */
#include "steps.h"

/* What one read tells. Before these come whether the matrix is, in turn, not upper triangular, not
 * lower triangular, and sure not to be positive definite. */
enum {
  TRIANGLE_NEEDS_CARE = CPG_GENERAL, /* dividing by its complex diagonal needs scaling */
  LU_NEEDS_CARE,                     /* it has a NaN, or complex elements that need scaling */
  FLAWS,
  INFO = FLAWS,
  GROWTH,
  FINDINGS
};

/* As in Octave, a matrix with a zero on its diagonal has none of the three structures. */
static void mark_flaws(cpg_scope *in, cpg_array *a, cpg_array **flawed) {
  const int64_t rows = cpg_dim(a, 0);
  cpg_array *zero = cpg_in_double(in, 0), *on_diagonal = cpg_in_side(in, CPG_OP_eq, a);
  cpg_array *present = cpg_in_binary(in, CPG_OP_ne, a, zero);
  cpg_array *absent = cpg_in_unary(in, CPG_OP_not, present);
  for (int k = CPG_UPPER_TRIANGULAR; k <= CPG_LOWER_TRIANGULAR; k++) {
    cpg_array *outside = cpg_in_side(in, k == CPG_UPPER_TRIANGULAR ? CPG_OP_gt : CPG_OP_lt, a);
    flawed[k] =
        cpg_in_select(in, on_diagonal, absent, cpg_in_binary(in, CPG_OP_and, outside, present));
  }
  cpg_array *diagonal = cpg_in_unary(in, CPG_OP_real, CPG_IN(in, cpg_diagonal, a, 0));
  cpg_array *bound = cpg_in_binary(in, CPG_OP_times, diagonal,
                                   cpg_in_reshape(in, diagonal, cpg_matrix_shape(1, rows)));
  cpg_array *plausible =
      cpg_in_select(in, on_diagonal, cpg_in_binary(in, CPG_OP_gt, diagonal, zero),
                    cpg_in_binary(in, CPG_OP_lt, cpg_in_unary(in, CPG_OP_abs2, a), bound));
  flawed[CPG_POSITIVE_DEFINITE] =
      cpg_in_binary(in, CPG_OP_or, cpg_in_unary(in, CPG_OP_not, plausible),
                    cpg_in_binary(in, CPG_OP_ne, a, cpg_in_transpose(in, a, true)));
  if (!cpg_has_parts(a)) {
    flawed[LU_NEEDS_CARE] = cpg_in_unary(in, CPG_OP_isnan, a);
    return;
  }
  flawed[TRIANGLE_NEEDS_CARE] =
      cpg_in_binary(in, CPG_OP_and, on_diagonal, cpg_in_is_extreme(in, a));
  flawed[LU_NEEDS_CARE] =
      cpg_in_with(in, CPG_OP_ge, cpg_in_unary(in, CPG_OP_scale_kind, a), CPG_EXTREME);
}

/* Reads the flaws of `a`, and what `f` tells. Either may be NULL. */
static void read_findings(cpg_scope *s, cpg_array *a, const cpg_factored *f, bool screens,
                          double found[FINDINGS]) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *parts[FINDINGS] = {0};
  if (a) mark_flaws(&in, a, parts);
  for (int k = 0; k < FLAWS; k++)
    if (parts[k]) parts[k] = cpg_in_reduce_all(&in, CPG_ANY, parts[k]);
  if (f) parts[INFO] = f->lu.info;
  if (f && screens) parts[GROWTH] = cpg_in_growth(&in, f);
  int count = 0, places[FINDINGS];
  for (int k = 0; k < FINDINGS; k++) {
    if (!parts[k]) continue;
    places[count] = k;
    parts[count++] = cpg_in_flatten(&in, cpg_in_cast(&in, parts[k], CPG_FLOAT64));
  }
  double values[FINDINGS] = {0};
  s->status = count == 0 ? cpg_close_scope(&in, NULL, NULL)
                         : cpg_close_and_read(&in, CPG_IN(&in, cpg_concatenate, 0, count, parts),
                                              CPG_FLOAT64, values);
  found[INFO] = found[GROWTH] = 0;
  for (int k = 0; k < count; k++) found[places[k]] = values[k];
  if (found[INFO] < 0) CPG_DO(s, cpg_refused_argument((int)found[INFO]));
}

/* A Cholesky factor needs no scaling: its squares are of the size of the matrix. */
static cpg_factored factored_as(cpg_scope *s, cpg_array *a, cpg_structure structure, bool careful) {
  if (structure < CPG_POSITIVE_DEFINITE) return cpg_in_as_triangle(s, a, structure, careful);
  if (structure == CPG_GENERAL)
    return careful ? cpg_in_eliminated(s, a) : cpg_in_eliminated_as(s, a, CPG_UNSCALED);
  cpg_factored f = {.structure = structure, .matrix = a};
  f.lu.packed = cpg_in_try_cholesky(s, a, false, &f.lu.info);
  return f;
}

/* The last matrices, the latest first. A guess from them changes the work, and never the answer. */
enum { LONGEST_PERIOD = 4, REMEMBERED = 2 * LONGEST_PERIOD, NO_GUESS = -1 };
static struct {
  int64_t rows;
  cpg_structure structure;
} seen[REMEMBERED] = {{0, CPG_GENERAL}, {0, CPG_GENERAL}};

/* Loops solve with the same kinds of matrix in turn. A wrong guess at a large one wastes no more
 * than one of them has just cost. */
static int guess_structure(int64_t rows) {
  enum { MOST_CHEAP_ROWS = 512 };
  for (int period = LONGEST_PERIOD; period > 0; period--) {
    bool repeats = seen[period - 1].rows == rows;
    for (int k = 0; k < period; k++)
      repeats &=
          seen[k].rows == seen[k + period].rows && seen[k].structure == seen[k + period].structure;
    if (repeats) return (int)seen[period - 1].structure;
  }
  const bool steady = seen[0].structure == seen[1].structure;
  return steady && rows <= MOST_CHEAP_ROWS ? (int)seen[0].structure : NO_GUESS;
}

static cpg_structure note_structure(int64_t rows, const double *flaws) {
  int structure = 0;
  while (structure < CPG_GENERAL && flaws[structure] != 0) structure++;
  memmove(seen + 1, seen, sizeof seen - sizeof *seen);
  seen[0].rows = rows;
  return seen[0].structure = (cpg_structure)structure;
}

static bool needs_care(cpg_structure structure, const double *flaws) {
  if (structure == CPG_POSITIVE_DEFINITE) return false;
  return flaws[structure == CPG_GENERAL ? LU_NEEDS_CARE : TRIANGLE_NEEDS_CARE] != 0;
}

cpg_factored cpg_in_factored(cpg_scope *s, cpg_array *a, bool general, bool screens) {
  cpg_factored f = {.structure = CPG_GENERAL, .matrix = a};
  if (cpg_stopped(s)) return f;
  double found[FINDINGS] = {0};
  int tried = general ? CPG_GENERAL : guess_structure(cpg_dim(a, 0));
  cpg_scope in = cpg_open_scope();
  if (tried != NO_GUESS) {
    f = factored_as(&in, a, (cpg_structure)tried, false);
    read_findings(&in, a, &f, screens, found);
  }
  /* The right method may need less memory than the guess, and no library that is missing. */
  if (tried == NO_GUESS || (cpg_stopped(&in) && in.status != CPG_ERROR_INTERRUPTED)) {
    (void)cpg_close_scope(&in, NULL, NULL);
    in = cpg_open_scope();
    tried = NO_GUESS;
    read_findings(&in, a, NULL, false, found);
  }
  cpg_structure structure = general ? CPG_GENERAL : note_structure(cpg_dim(a, 0), found);
  if (needs_care(structure, found)) tried = NO_GUESS;
  while (!cpg_stopped(&in)) {
    if (tried == CPG_POSITIVE_DEFINITE && tried == (int)structure && found[INFO] > 0)
      structure = CPG_GENERAL;
    if (tried == (int)structure) break;
    (void)cpg_close_scope(&in, NULL, NULL);
    tried = (int)structure;
    f = factored_as(&in, a, structure, needs_care(structure, found));
    read_findings(&in, NULL, &f, screens, found);
  }
  f.zero_pivot = found[INFO] > 0;
  f.growth = found[GROWTH];
  cpg_array **const kept[] = {&f.lu.packed, &f.lu.sources, &f.lu.targets,
                              &f.lu.pivots, &f.lu.info,    &f.factors};
  for (size_t k = 0; k < sizeof kept / sizeof *kept; k++)
    *kept[k] = cpg_stopped(&in) ? NULL : cpg_in_also(s, *kept[k]);
  const cpg_status status = cpg_close_scope(&in, NULL, NULL);
  CPG_DO(s, status);
  return f;
}

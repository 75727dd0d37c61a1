/* Whether a grid on the device is monotonic, and even. Loops use the same grids again and again, so
 * the latest answers are kept. */
#include <math.h>

#include "core/graph/node.h"
#include "core/graph/steps.h"

enum { MOST_KEPT = 16 };
enum { MISFIT, FIRST, LAST, FINDINGS };

/* It holds no reference. It is valid while `source` is marked CPG_SURVEYED. */
typedef struct {
  cpg_array *source;
  int64_t offset, stride, count;
  cpg_survey survey;
} note;

static note notes[MOST_KEPT];

static note note_for(cpg_array *nodes) {
  if (nodes->kind != CPG_NODE_VIEW) return (note){nodes, 0, 1, nodes->count, {.sense = 0}};
  return (note){
      cpg_input(nodes, 0), nodes->offset, cpg_strides(nodes)[0], nodes->count, {.sense = 0}};
}

static bool recall(const note *wanted, cpg_survey *survey) {
  for (int k = 0; k < MOST_KEPT && (wanted->source->flags & CPG_SURVEYED); k++) {
    const note *old = &notes[k];
    if (old->source == wanted->source && old->offset == wanted->offset &&
        old->stride == wanted->stride && old->count == wanted->count) {
      *survey = old->survey;
      return true;
    }
  }
  return false;
}

/* Another tool may write to memory that it has lent. */
static bool is_steady(const cpg_array *x) {
  if (x->kind == CPG_NODE_VIEW) return is_steady(cpg_input(x, 0));
  return cpg_is_settled(x) && !(x->buffer && x->buffer->lender.release);
}

static void keep(const note *made) {
  static int turn;
  if (!is_steady(made->source)) return;
  for (int k = 0; k < MOST_KEPT && !(made->source->flags & CPG_SURVEYED); k++)
    if (notes[k].source == made->source) notes[k].source = NULL;
  made->source->flags |= CPG_SURVEYED;
  notes[turn] = *made;
  turn = (turn + 1) % MOST_KEPT;
}

/* The misfit is the most steps that a node is from its even place, at most 1, or else 2 if a step
 * goes the wrong way. */
static cpg_array *findings_of(cpg_scope *outer, cpg_array *nodes) {
  cpg_scope s = cpg_open_inside(outer);
  const int64_t steps = cpg_count(nodes) - 1;
  cpg_array *parts[FINDINGS];
#define RUN(start, count) cpg_in_cast(&s, cpg_in_part(&s, nodes, 0, start, count), CPG_FLOAT64)
  parts[FIRST] = RUN(0, 1);
  parts[LAST] = RUN(steps, 1);
  cpg_array *near = RUN(0, steps), *far = RUN(1, steps);
#undef RUN
  cpg_array *span = cpg_in_binary(&s, CPG_OP_minus, parts[LAST], parts[FIRST]);
  cpg_array *place = cpg_in_binary(&s, CPG_OP_minus, near, parts[FIRST]);
  place =
      cpg_in_with(&s, CPG_OP_times, cpg_in_binary(&s, CPG_OP_rdivide, place, span), (double)steps);
  cpg_array *own = cpg_in_cast(&s, cpg_in_iota(&s, cpg_vector_shape(steps)), CPG_FLOAT64);
  cpg_array *misfit = cpg_in_unary(&s, CPG_OP_abs, cpg_in_binary(&s, CPG_OP_minus, place, own));
  cpg_array *rises = cpg_in_binary(&s, CPG_OP_lt, near, far);
  cpg_array *falls = cpg_in_binary(&s, CPG_OP_gt, near, far);
  cpg_array *onward = cpg_in_select(&s, cpg_in_with(&s, CPG_OP_gt, span, 0), rises, falls);
  misfit = cpg_in_with(&s, CPG_OP_min, misfit, 1);
  misfit = cpg_in_select(&s, onward, misfit, cpg_in_double(&s, 2));
  parts[MISFIT] = cpg_in_reduce(&s, CPG_MAX, misfit, 0);
  return cpg_in_result_of(outer, &s, CPG_IN(&s, cpg_concatenate, 0, FINDINGS, parts));
}

static cpg_status survey_grids(int count, cpg_array *const *nodes, cpg_survey *surveys) {
  if (count > CPG_INTERPOLATION_RANK)
    return CPG_FAIL(CPG_ERROR_LIMIT, "a grid has at most %d axes", CPG_INTERPOLATION_RANK);
  cpg_array *parts[CPG_INTERPOLATION_RANK];
  note made[CPG_INTERPOLATION_RANK];
  int axes[CPG_INTERPOLATION_RANK], asked = 0;
  cpg_scope sources = cpg_open_scope(), s = cpg_open_scope();
  for (int k = 0; k < count; k++) {
    if (cpg_rank(nodes[k]) != 1 || cpg_count(nodes[k]) < 2)
      CPG_DO(&s, CPG_FAIL(CPG_ERROR_SHAPE, "a grid is a vector of two or more nodes"));
    if (cpg_stopped(&s)) break;
    made[asked] = note_for(nodes[k]);
    if (recall(&made[asked], &surveys[k])) continue;
    cpg_in_also(&sources, made[asked].source);
    parts[asked] = findings_of(&s, nodes[k]);
    axes[asked++] = k;
  }
  double found[CPG_INTERPOLATION_RANK][FINDINGS];
  if (asked == 0) return cpg_close_scope(&s, NULL, NULL);
  sources.status =
      cpg_close_and_read(&s, CPG_IN(&s, cpg_concatenate, 0, asked, parts), CPG_FLOAT64, found);
  for (int k = 0; k < asked && !cpg_stopped(&sources); k++) {
    const double *own = found[k];
    const int sense = own[MISFIT] > 1 ? 0 : (own[LAST] > own[FIRST] ? 1 : -1);
    surveys[axes[k]] = made[k].survey =
        (cpg_survey){own[FIRST], own[LAST], sense, own[MISFIT] < 0.25};
    keep(&made[k]);
  }
  return cpg_close_scope(&sources, NULL, NULL);
}

cpg_status cpg_survey_grids(int count, cpg_array *const *nodes, cpg_survey *surveys) {
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_status status = survey_grids(count, nodes, surveys);
  cpg_end_looking(bracket);
  return status;
}

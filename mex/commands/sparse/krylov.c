/* For the iterative solvers, which start several steps and then read what each has found. */
#include "mex/gateway.h"

enum { MOST_ARRAYS = 256 };

/* Whatever a scope holds is stored, so each of these has one of its own. */

static cpg_array *result_of(cpg_scope *s, cpg_scope *inner, cpg_array *result) {
  return cpg_scope_keep(s, cpg_close_scope(inner, result, &s->made));
}

static cpg_array *inner_products(cpg_scope *s, cpg_array *a, cpg_array *b) {
  if (s->status != CPG_OK) return NULL;
  cpg_scope in = cpg_open_scope();
  cpg_array *terms = cpg_in_binary(&in, CPG_OP_times, cpg_in_unary(&in, CPG_OP_conj, a), b);
  return result_of(s, &in, cpg_in_reduce(&in, CPG_SUM, terms, 0));
}

static cpg_array *squares_of(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  if (s->status != CPG_OK) return NULL;
  cpg_scope in = cpg_open_scope();
  cpg_array *terms = cpg_in_unary(&in, CPG_OP_abs2, b ? cpg_in_binary(&in, operation, a, b) : a);
  return result_of(s, &in, cpg_in_reduce(&in, CPG_SUM, terms, 0));
}

static cpg_array *moved(cpg_scope *s, cpg_array *x, cpg_operation sign, cpg_array *distance,
                        cpg_array *along) {
  if (s->status != CPG_OK) return NULL;
  cpg_scope in = cpg_open_scope();
  cpg_array *step = cpg_in_binary(&in, CPG_OP_times, distance, along);
  return result_of(s, &in, cpg_in_binary(&in, sign, x, step));
}

/* The step that pcg takes, and bicgstab twice, for each column: `x` moves along `direction`, and
 * `r` against its `image`, by `distance = top / dot (left, image)`. It gives the new x and r, the
 * distance, its divisor, and the sums of the squares of `r * unit`, `x - origin` and `x`. As
 * statements, this took Octave longer than it takes a GPU on a million unknowns. */
static void run_descend(cpg_call *call) {
  enum { X, R, DIRECTION, IMAGE, TOP, LEFT, UNIT, ORIGIN, ARGUMENTS };
  cpg_scope *s = &call->scope;
  cpg_array *given[ARGUMENTS];
  if (!cpg_expect(call, ARGUMENTS, ARGUMENTS, 7)) return;
  for (int k = 0; k < ARGUMENTS; k++) given[k] = cpg_raw_argument(call, k);
  if (cpg_going(call) && !cpg_has_size(given[IMAGE], cpg_shape_of(given[R])))
    cpg_raise(call, "Octave:nonconformant-args", "the product with A must have the size of B");
  cpg_array *bottom = inner_products(s, given[LEFT], given[IMAGE]);
  cpg_array *distance = cpg_in_binary(s, CPG_OP_rdivide, given[TOP], bottom);
  cpg_array *x = moved(s, given[X], CPG_OP_plus, distance, given[DIRECTION]);
  cpg_array *r = moved(s, given[R], CPG_OP_minus, distance, given[IMAGE]);
  cpg_array *sums[] = {squares_of(s, CPG_OP_times, r, given[UNIT]),
                       squares_of(s, CPG_OP_minus, x, given[ORIGIN]),
                       squares_of(s, CPG_OP_times, x, NULL)};
  CPG_DO(s, cpg_evaluate_together(3, sums));
  cpg_array *results[] = {x, r, distance, bottom, sums[0], sums[1], sums[2]};
  for (size_t k = 0; k < sizeof results / sizeof *results; k++) cpg_return(call, results[k]);
}

/* The elements of all the arguments, as a host column. */
static void run_collect(cpg_call *call) {
  cpg_array *arrays[MOST_ARRAYS];
  if (!cpg_expect(call, 1, MOST_ARRAYS, 1)) return;
  for (int k = 0; k < call->count; k++) arrays[k] = cpg_raw_argument(call, k);
  cpg_array *list = CPG_IN(&call->scope, cpg_collect, call->count, arrays);
  CPG_DO(&call->scope, cpg_results_add_gathered(call->results, list));
}

const cpg_command cpg_sparse_krylov_commands[] = {{"descend", run_descend, 0, CPG_PLAIN},
                                                  {"collect", run_collect, 0, CPG_PLAIN},
                                                  {NULL, NULL, 0, CPG_PLAIN}};

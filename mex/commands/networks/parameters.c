/* The optimisers, which work on the cells and structs that hold a network's parameters. */
#include "layer.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_TREES = 4 };

/* `leaves` has one of each argument, or NULL for a state that is lacking. Adds one to each result.
 */
static void descend(cpg_layer_call *c, const cpg_value *const *leaves, const cpg_descent *descent) {
  cpg_labelled parameter = cpg_layer_value(c, leaves[0], "each parameter");
  const bool is_single = c->is_single;
  cpg_array *others[MOST_TREES - 1] = {NULL}, *made[3] = {NULL};
  if (!cpg_is_floating(cpg_dtype_of(parameter.array)))
    cpg_layer_fail(c, "each parameter must be single or double");
  for (int k = 0; k < MOST_TREES - 1; k++) {
    if (!leaves[k + 1]) continue;
    others[k] = cpg_layer_value(c, leaves[k + 1], "each gradient and state").array;
    if (!cpg_has_size(others[k], cpg_shape_of(parameter.array)))
      cpg_layer_fail(c, "each gradient and state must have the size of its parameter");
    c->is_single = is_single;
    others[k] = cpg_layer_cast(c, others[k]);
  }
  CPG_DO(c->s, cpg_descend(descent, parameter.array, others[0], others + 1, made));
  for (int k = 0; k < 3; k++)
    if (made[k]) cpg_in_adopt(c->s, made[k]);
  parameter.is_gpuarray = c->is_gpuarray;
  for (int k = 0; k < 2 + descent->adapts; k++) {
    parameter.array = made[k];
    cpg_return_labelled(c, parameter);
  }
}

/* The arrays of each leaf are released after it. */
static void descend_all(cpg_layer_call *c, const cpg_descent *descent) {
  const int trees = 3 + descent->adapts;
  const cpg_value *const *given = c->call->arguments;
  if (!cpg_going(c->call)) return;
  const int64_t count = cpg_value_leaves(given[0], given[0], false, NULL);
  const cpg_value **all =
      count < 0 ? NULL : (const cpg_value **)calloc((size_t)(count * trees + 1), sizeof *all);
  cpg_check_memory(c->call, all != NULL);
  if (!all) return;
  for (int k = 0; k < trees; k++)
    if (cpg_value_leaves(given[k], given[0], k > 1, all + k * count) != count)
      cpg_layer_fail(c, "argument %d must have the cells and fields of the parameters", k + 1);
  for (int64_t i = 0; i < count && cpg_going(c->call); i++) {
    const cpg_value *leaves[MOST_TREES] = {NULL};
    for (int k = 0; k < trees; k++) leaves[k] = all[k * count + i];
    c->is_single = c->is_gpuarray = false;
    descend(c, leaves, descent);
    cpg_close_scope(c->s, NULL, NULL);
  }
  free((void *)all);
  if (cpg_going(c->call))
    cpg_check_memory(c->call, cpg_results_make_trees(c->call->results, given[0], trees - 1));
}

static void run_adamupdate(cpg_call *call) {
  const double below_one = 1 - DBL_EPSILON / 2;
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 5, 9, 3, NULL)) return;
  const double iteration = cpg_layer_number(&c, 4, "the iteration", 1, DBL_MAX, 1);
  const double rate = cpg_layer_number(&c, 5, "the learning rate", 0, DBL_MAX, 0.001);
  const double decay = cpg_layer_number(&c, 6, "the gradient decay", 0, below_one, 0.9);
  const double square_decay =
      cpg_layer_number(&c, 7, "the squared gradient decay", 0, below_one, 0.999);
  const double epsilon = cpg_layer_number(&c, 8, "epsilon", DBL_MIN, DBL_MAX, 1e-8);
  if (iteration != floor(iteration)) cpg_layer_fail(&c, "the iteration must be a positive integer");
  const double correction = sqrt(1 - pow(square_decay, iteration)) / (1 - pow(decay, iteration));
  const cpg_descent descent = {true, decay, 1 - decay, -rate * correction, square_decay, epsilon};
  descend_all(&c, &descent);
}

static void run_sgdmupdate(cpg_call *call) {
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 3, 5, 2, NULL)) return;
  const double rate = cpg_layer_number(&c, 3, "the learning rate", 0, DBL_MAX, 0.01);
  const double momentum = cpg_layer_number(&c, 4, "the momentum", 0, 1, 0.9);
  descend_all(&c, &(cpg_descent){false, momentum, -rate, 1, 0, 0});
}

const cpg_command cpg_networks_parameters_commands[] = {
    {"adamupdate", run_adamupdate, 0, CPG_PLAIN},
    {"sgdmupdate", run_sgdmupdate, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};

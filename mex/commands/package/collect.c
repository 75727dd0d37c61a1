/* For the iterative solvers, which start several steps and then read what each has found. */
#include "mex/gateway.h"

enum { MOST_ARRAYS = 256 };

static bool read_arrays(cpg_call *call, cpg_array **arrays) {
  if (!cpg_expect(call, 1, MOST_ARRAYS, 1)) return false;
  for (int k = 0; k < call->count; k++) arrays[k] = cpg_raw_argument(call, k);
  return cpg_going(call);
}

static void run_start(cpg_call *call) {
  cpg_array *arrays[MOST_ARRAYS];
  if (read_arrays(call, arrays)) cpg_check(call, cpg_evaluate_together(call->count, arrays));
}

/* Gives a host column. */
static void run_collect(cpg_call *call) {
  cpg_array *arrays[MOST_ARRAYS];
  if (!read_arrays(call, arrays)) return;
  cpg_array *list = CPG_IN(&call->scope, cpg_collect, call->count, arrays);
  CPG_DO(&call->scope, cpg_results_add_gathered(call->results, list));
}

const cpg_command cpg_package_collect_commands[] = {{"start_together", run_start, 0, CPG_PLAIN},
                                                    {"collect", run_collect, 0, CPG_PLAIN},
                                                    {NULL, NULL, 0, CPG_PLAIN}};

/* What histcounts is made of. Its Octave code has checked the user's arguments. */
#include "mex/commands/octave/order.h"

/* bin_counts (x, edges): a row with the size of each bin, of which the last has both its edges. Any
 * type but single is compared in double. */
static void run_bin_counts(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 2, 2, 1)) return;
  cpg_array *x = cpg_argument(call, 0), *edges = cpg_argument(call, 1);
  if (!x || !edges) return;
  const int64_t bins = cpg_count(edges) - 1;
  const cpg_dtype a = cpg_dtype_of(x), b = cpg_dtype_of(edges);
  const bool in_single =
      cpg_is_floating(a) && cpg_is_floating(b) && (a == CPG_FLOAT32 || b == CPG_FLOAT32);
  if (bins < 1) cpg_decline(call);
  x = cpg_in_flatten(s, cpg_in_cast(s, x, in_single ? CPG_FLOAT32 : CPG_FLOAT64));
  edges = cpg_in_cast(s, edges, in_single ? CPG_FLOAT32 : CPG_FLOAT64);
  /* The core keeps what equals the last edge apart. */
  cpg_array *sizes = cpg_in_cast(s, CPG_IN(s, cpg_count_bins, x, 0, edges), CPG_FLOAT64);
  cpg_array *below = CPG_IN(s, cpg_slice_axis, sizes, 0, ((cpg_span){0, 1, bins}));
  cpg_array *on_edge = CPG_IN(s, cpg_slice_axis, sizes, 0, ((cpg_span){bins, 1, 1}));
  cpg_array *is_last = cpg_in_binary(s, CPG_OP_eq, cpg_in_iota(s, (cpg_shape){1, {bins}}),
                                     cpg_in_int64(s, bins - 1));
  sizes = cpg_in_select(s, is_last, cpg_in_binary(s, CPG_OP_plus, below, on_edge), below);
  cpg_return(call, cpg_in_reshape(s, sizes, (cpg_shape){2, {1, bins}}));
}

const cpg_command cpg_toolboxes_bins_commands[] = {{"bin_counts", run_bin_counts, 0, CPG_PLAIN},
                                                   {NULL, NULL, 0, CPG_PLAIN}};

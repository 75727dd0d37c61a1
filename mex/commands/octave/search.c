/* Finding elements, and places in a table. */
#include <math.h>
#include <string.h>

#include "cpgpu/gradients/algebra.h"
#include "mex/subscripts.h"
#include "order.h"

/* The shape of `count` indices into `x`. Octave has a shorter way for a plain search of a mask,
 * which gives a column for 0 by 0 too. */
static cpg_shape found_shape(const cpg_array *x, int64_t count, bool plain) {
  bool later_empty = false;
  for (int k = 1; k < cpg_rank(x); k++) later_empty |= cpg_dim(x, k) == 0;
  const bool matrix = cpg_rank(x) == 2;
  if ((cpg_count(x) == 1 && count == 0) || (cpg_dim(x, 0) == 0 && later_empty && !plain))
    return (cpg_shape){2, {0, 0}};
  return matrix && cpg_dim(x, 0) == 1 ? (cpg_shape){2, {1, count}} : (cpg_shape){2, {count, 1}};
}

static void return_subscripts(cpg_call *call, cpg_array *x, cpg_array *places) {
  cpg_scope *s = &call->scope;
  const int64_t rows = cpg_count(x) > 0 ? cpg_dim(x, 0) : 1;
  cpg_array *height = cpg_in_int64(s, rows);
  cpg_array *row = cpg_in_binary(s, CPG_OP_floor_modulus, places, height);
  cpg_array *column = cpg_in_binary(s, CPG_OP_floor_divide, places, height);
  if (column && cpg_count(x) > 0) {
    cpg_declare_bounds(row, 0, rows - 1);
    cpg_declare_bounds(column, 0, cpg_count(x) / rows - 1);
  }
  cpg_return_places(call, row);
  cpg_return_places(call, column);
}

static void run_find(cpg_call *call) {
  static const char *const ends[] = {"first", "last", NULL};
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 1, 3, 3)) return;
  const double limit = cpg_double_or(call, 1, INFINITY);
  const bool last = cpg_option_or(call, 2, ends, 0);
  if (!(limit >= 0) || limit != floor(limit)) cpg_decline(call);
  cpg_array *x = cpg_shaped_argument(call, 0);
  if (!x) return;
  const bool logical = cpg_dtype_of(x) == CPG_BOOL;
  cpg_array *mask = logical ? x : cpg_in_binary(s, CPG_OP_ne, x, cpg_in_double(s, 0));
  const int64_t most = limit < (double)cpg_count(x) ? (int64_t)limit : cpg_count(x);
  cpg_array *places = CPG_IN(s, cpg_find_some, mask, most, last);
  if (!places) return;
  const bool plain = logical && call->wanted <= 1 && isinf(limit) && !last;
  places = cpg_in_reshape(s, places, found_shape(x, cpg_count(places), plain));
  if (call->wanted > 1)
    return_subscripts(call, x, places);
  else
    cpg_return_places(call, places);
  if (call->wanted <= 1 && cpg_going(call)) cpg_results_declare_distinct(call->results);
  if (call->wanted < 3 || !cpg_going(call)) return;
  cpg_array *values = cpg_in_reshape(s, cpg_in_take(s, cpg_in_flatten(s, x), 0, places),
                                     cpg_linear_result(cpg_shape_of(x), cpg_shape_of(places)));
  /* A zero that was left out may have a gradient. */
  cpg_return(call, cpg_count(places) < most ? cpg_in_without_rule(s, values, x) : values);
}

/* Argument `k` of lookup, which takes no logical values, and complex ones by their magnitude. */
static cpg_array *magnitude_argument(cpg_call *call, int k) {
  cpg_array *x = cpg_shaped_argument(call, k);
  if (x && cpg_dtype_of(x) == CPG_BOOL) cpg_decline(call);
  CPG_DO(&call->scope, cpg_narrow(x));
  return cpg_is_complex(cpg_dtype_of(x)) ? cpg_in_unary(&call->scope, CPG_OP_abs, x) : x;
}

static cpg_dtype common_dtype(cpg_dtype a, cpg_dtype b) {
  if (a == b) return a;
  return a == CPG_FLOAT32 || b == CPG_FLOAT32 ? CPG_FLOAT32 : CPG_FLOAT64;
}

/* Where a value equals the last entry that does not come after it. */
static cpg_array *matches(cpg_scope *s, cpg_array *table, cpg_array *values, cpg_array *counts) {
  cpg_array *zero = cpg_in_int64(s, 0), *inside = cpg_in_binary(s, CPG_OP_gt, counts, zero);
  if (!inside || cpg_count(table) == 0) return inside;
  cpg_array *place = cpg_in_binary(s, CPG_OP_wrap_minus, counts, cpg_in_int64(s, 1));
  cpg_array *entries =
      cpg_in_take(s, cpg_in_flatten(s, table), 0, cpg_in_binary(s, CPG_OP_max, place, zero));
  entries = cpg_in_reshape(s, entries, cpg_shape_of(values));
  return cpg_in_binary(s, CPG_OP_and, inside, cpg_in_binary(s, CPG_OP_eq, entries, values));
}

static void run_lookup(cpg_call *call) {
  cpg_scope *s = &call->scope;
  char options[16] = "";
  if (!cpg_expect(call, 2, 3, 1)) return;
  if (call->count == 3 && !cpg_read_text(call, 2, options, sizeof options)) return;
  const bool left = strchr(options, 'l'), right = strchr(options, 'r');
  const bool exact = strchr(options, 'm'), as_mask = strchr(options, 'b');
  if (options[strspn(options, "lrmb")] || (left || right) + exact + as_mask > 1) cpg_decline(call);
  cpg_array *table = magnitude_argument(call, 0), *values = magnitude_argument(call, 1);
  if (!cpg_going(call)) return;
  if (cpg_rank(table) > 2 || (cpg_dim(table, 0) > 1 && cpg_dim(table, 1) > 1))
    cpg_warn(call, "", "lookup: table is not a vector");
  const int64_t length = cpg_count(table);
  const cpg_dtype dtype = common_dtype(cpg_dtype_of(table), cpg_dtype_of(values));
  table = cpg_in_cast(s, table, dtype);
  values = cpg_in_cast(s, values, dtype);

  cpg_array *counts = CPG_IN(s, cpg_search, table, values);
  if (as_mask) {
    cpg_return(call, matches(s, table, values, counts));
    return;
  }
  if (exact)
    counts = cpg_in_select(s, matches(s, table, values, counts), counts, cpg_in_int64(s, 0));
  if (right) counts = cpg_in_binary(s, CPG_OP_min, counts, cpg_in_int64(s, length - 1));
  if (left) counts = cpg_in_binary(s, CPG_OP_max, counts, cpg_in_int64(s, 1));
  if (counts && length > 1) cpg_declare_bounds(counts, left, length - right);
  cpg_return(call, cpg_in_cast(s, counts, CPG_FLOAT64));
}

const cpg_command cpg_octave_search_commands[] = {{"find", run_find, 0, CPG_PLAIN},
                                                  {"lookup", run_lookup, 0, CPG_PLAIN},
                                                  {NULL, NULL, 0, CPG_PLAIN}};

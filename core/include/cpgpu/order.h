/* Scans, sorting and searching. */
#ifndef CPGPU_ORDER_H
#define CPGPU_ORDER_H

#include "scope.h"
#include "types.h"

/* The running CPG_SUM, CPG_PRODUCT, CPG_MIN or CPG_MAX along `axis`, in the type of `x`. Sums take
 * any type but CPG_BOOL, products a floating one, and their wrapping forms integers. Extrema skip
 * NaN, and order complex numbers as `cpg_sort` does. The order of a floating sum depends only on
 * the shape and the axis: it is sequential up to a length of 256, and a running sum of non-negative
 * numbers never falls. */
cpg_status cpg_scan(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out);
/* Given the running CPG_MIN or CPG_MAX along `axis`, the int64 place where each value was met. */
cpg_status cpg_scan_places(cpg_array *extrema, int axis, cpg_array **out);

/* Each of `labels` names one of `count` groups, which are numbered from `first`. The caller has
 * checked them: a label out of range is clamped. */
typedef struct {
  cpg_array *labels;
  int64_t first, count;
} cpg_grouping;

/* The int64 size of each group, with rank 1. */
cpg_status cpg_count_groups(const cpg_grouping *grouping, cpg_array **sizes);
/* Combines, as `cpg_scan` does, the slices of `x` along `axis` that have the same label. An empty
 * group gives zero. Sums must be floating. `sizes`, unless NULL, is as for `cpg_count_groups`. */
cpg_status cpg_reduce_groups(cpg_reduction reduction, cpg_array *x, int axis,
                             const cpg_grouping *grouping, cpg_array **out, cpg_array **sizes);

/* The CPG_MIN or CPG_MAX of each group of the real vector `x`, with rank 1. An empty group gives
 * the scalar `fill`, which has the same type. */
cpg_status cpg_group_extrema(cpg_reduction reduction, cpg_array *x, const cpg_grouping *grouping,
                             cpg_array *fill, cpg_array **out);
/* For each of `edges`, which rise, the int64 count of the elements along `axis` that are from it to
 * just below the next. The last counts those that equal it. The two have one real floating type. */
cpg_status cpg_count_bins(cpg_array *x, int axis, cpg_array *edges, cpg_array **out);

/* Sorts along `axis`, stably, with NaN as the largest value. `places` gets each element's int64
 * place along the axis before sorting. Either output may be NULL. Complex numbers are ordered by
 * magnitude, then by angle in (-pi, pi]. Only integers without places may number over 2^32. */
cpg_status cpg_sort(cpg_array *x, int axis, bool descending, cpg_array **sorted,
                    cpg_array **places);
/* `cpg_sort` as a step of a scope, which also owns `*places`. */
cpg_array *cpg_in_sort(cpg_scope *scope, cpg_array *x, int axis, bool descending,
                       cpg_array **places);
/* The int64 places, with rank 1, that sort the rows of a matrix: by the first column, and so on. */
cpg_status cpg_sort_rows(cpg_array *x, bool descending, cpg_array **places);

/* The elements that sorting all of the real `x` would leave at the int64 `places`, in their shape.
 * Waits, if `x` is long. */
cpg_status cpg_ranked(cpg_array *x, cpg_array *places, cpg_array **out);
/* The different elements of the real `x`, which is not empty, rising, with rank 1. Each is the last
 * of its equals, and NaN has none. Unless NULL, `firsts` gets the int64 place where each is first
 * met, and `inverse` the place among them of each element. Waits. */
cpg_status cpg_distinct(cpg_array *x, cpg_array **values, cpg_array **firsts, cpg_array **inverse);

/* The int64 linear indices of the true elements of a CPG_BOOL array, rising, with rank 1. Waits. */
cpg_status cpg_find(cpg_array *mask, cpg_array **out);
/* Likewise, but only the first or the last `limit` of them. */
cpg_status cpg_find_some(cpg_array *mask, int64_t limit, bool last, cpg_array **out);

/* For each of `values`, the int64 count of the entries of `table` that do not come after it. The
 * two have the same real type. The table falls if its first entry is above its last, and otherwise
 * rises. NaN comes after everything. */
cpg_status cpg_search(cpg_array *table, cpg_array *values, cpg_array **out);
/* Whether each of `values` equals an element of `set`, which has the same real type. With `places`,
 * gives instead the int64 place of the last that does, counting from 1, or else 0. */
cpg_status cpg_members(cpg_array *set, cpg_array *values, bool places, cpg_array **out);

#endif

/* What the gateway and the handle know of dlarrays, and of the cells and structs that hold a
 * network's parameters. Nothing here throws. */
#ifndef CPG_LABELLED_H
#define CPG_LABELLED_H

#include "bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The labels, in the order in which a formatted dlarray has them. */
#define CPG_LABELS "SCBTU"

typedef struct {
  char text[CPG_MAX_RANK + 1]; /* a label for each axis, or "" */
} cpg_format;

typedef struct {
  cpg_array *array;
  cpg_format format;
  bool is_dlarray;
  bool is_gpuarray; /* to the user. A dlarray's elements are on the device in any case */
} cpg_labelled;

bool cpg_value_is_dlarray(const cpg_value *value);
/* Of a dlarray, or of any full array under Octave's rules. The array is a new reference. */
cpg_status cpg_value_to_labelled(const cpg_value *value, cpg_labelled *out);
/* Adds a dlarray, whose labels are in order, or else a gpuarray or a host array. Axes past the
 * labels get "U", which is dropped from a last axis of length 1 unless that is the second. */
cpg_status cpg_results_add_labelled(cpg_results *results, const cpg_labelled *x);

/* Lists what is neither a cell nor a struct in `tree`, in the order in which `model` has the same
 * places and names, and gives how many there are, or -1 if the two differ. `leaves` may be NULL. If
 * it `may_lack` parts, an empty array stands for them, and they are listed as NULL. */
int64_t cpg_value_leaves(const cpg_value *tree, const cpg_value *model, bool may_lack,
                         const cpg_value **leaves);
/* Replaces all the results by so many `trees` in the form of `model`. They hold the first leaf of
 * each tree, then the second of each, and so on. False if host memory ran out. */
bool cpg_results_make_trees(cpg_results *results, const cpg_value *model, int trees);

#ifdef __cplusplus
}
#endif

#endif

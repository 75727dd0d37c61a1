#include "cargo.h"
#include "core/graph/node.h"
#include "core/graph/storage.h"
#include "core/ops/sparse/matrix.h"

/* A halo is often a run of a variable that is still pending. Once that is stored, as it would be in
 * any case, the run is sent from where it lies. */
static cpg_status store_what_is_viewed(cpg_array *x) {
  if (x->kind != CPG_NODE_VIEW || !cpg_is_contiguous(x)) return CPG_OK;
  cpg_array *base = cpg_input(x, 0);
  return base->held > 0 && !cpg_is_leaf(base) ? cpg_run(&base, 1, CPG_STORE_WORTHY) : CPG_OK;
}

cpg_status cpg_store_cargo(int count, cpg_array *const *arrays) {
  for (int k = 0; k < count; k++) CPG_TRY(store_what_is_viewed(arrays[k]));
  cpg_nodes roots = {0};
  for (int k = 0; k < count && count > 1; k++)
    if (cpg_to_store(arrays[k], false) && !CPG_PUSH(roots, arrays[k])) break;
  const cpg_status status =
      roots.count > 1 ? cpg_run(roots.items, roots.count, CPG_STORE_ALL) : CPG_OK;
  free(roots.items);
  CPG_TRY(status);
  for (int k = 0; k < count; k++) {
    CPG_TRY(cpg_settle(arrays[k]));
    CPG_TRY(cpg_data(arrays[k], &(const void *){NULL}));
  }
  return CPG_OK;
}

/* The count, and then for each array its type, what is known of its imaginary part, its rank
 * and its lengths. */
cpg_status cpg_draft_parcel(const cpg_parcel *parcel, int to, cpg_letter_kind kind,
                            cpg_manifest *manifest, cpg_draft *draft) {
  bool has_room = parcel->count == 0 || CPG_PUSH(*manifest, parcel->count);
  for (int k = 0; k < parcel->count && has_room; k++) {
    const cpg_array *x = parcel->arrays[k];
    has_room = CPG_PUSH(*manifest, x->dtype) &&
               CPG_PUSH(*manifest, x->facts & (CPG_FACT_COMPLEX | CPG_FACT_IMAGINARY)) &&
               CPG_PUSH(*manifest, x->rank);
    for (int axis = 0; axis < x->rank && has_room; axis++)
      has_room = CPG_PUSH(*manifest, x->dims[axis]);
  }
  if (!has_room) return CPG_FAIL_HOST_MEMORY();
  *draft = cpg_draft_of(to, kind, CPG_OK, parcel->bytes, parcel->size);
  draft->head = manifest->items;
  draft->cover.head_size = (size_t)manifest->count * sizeof *manifest->items;
  return CPG_OK;
}

cpg_status cpg_make_room_for_cargo(cpg_letter *letter) {
  if (letter->cover.head_size == 0) return CPG_OK;
  cpg_parcel *parcel = &letter->parcel;
  const int64_t *next = letter->head, count = *next++;
  if (!(parcel->arrays = calloc((size_t)count, sizeof(cpg_array *)))) return CPG_FAIL_HOST_MEMORY();
  for (; parcel->count < count; parcel->count++) {
    const cpg_dtype dtype = (cpg_dtype)*next++;
    const unsigned facts = (unsigned)*next++;
    cpg_shape shape = {.rank = (int)*next++};
    for (int axis = 0; axis < shape.rank; axis++) shape.dims[axis] = *next++;
    CPG_TRY(cpg_new_stored(dtype, &shape, &parcel->arrays[parcel->count], &(void *){NULL}));
    parcel->arrays[parcel->count]->facts |= facts;
  }
  return CPG_OK;
}

cpg_status cpg_list_transfers(cpg_transfers *transfers, const cpg_parcel *parcel,
                              cpg_transfer_kind kind, int peer, bool is_outgoing) {
  for (int k = 0; k < parcel->count; k++) {
    cpg_array *x = parcel->arrays[k];
    if (x->count == 0) continue;
    cpg_transfer transfer = {kind, peer, .bytes = cpg_bytes(x)};
    if (is_outgoing)
      CPG_TRY(cpg_data(x, &transfer.from));
    else
      transfer.to = x->buffer->data;
    if (!CPG_PUSH(*transfers, transfer)) return CPG_FAIL_HOST_MEMORY();
  }
  return CPG_OK;
}

cpg_status cpg_sparse_from_received(int64_t rows, int64_t columns, cpg_array *places,
                                    cpg_array *values, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  const cpg_sparse fields = {.rows = rows, .columns = columns, .places = places, .values = values};
  return cpg_close_with_matrix(&s, fields, out);
}

void cpg_free_parcel(cpg_parcel *parcel) {
  for (int k = 0; parcel && k < parcel->count; k++) cpg_release(parcel->arrays[k]);
  cpg_free_letter((cpg_letter *)parcel);
}

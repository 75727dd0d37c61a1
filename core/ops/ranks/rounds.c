/* Collectives. No rank gives its device a transfer until it knows that the others will give theirs
 * the matching ones, so a device never waits for a rank that has gone another way. */
#include "cargo.h"
#include "core/graph/node.h"
#include "core/graph/storage.h"

static void give_up_round(void) {
  for (int k = 0; k < cpg_ranks.count; k++) {
    cpg_letter *entry = cpg_first_letter(k, CPG_LETTER_ENTRY);
    if (entry)
      cpg_free_letter(cpg_take_letter(entry));
    else
      cpg_ranks.peers[k].late_entries++;
  }
}

static cpg_status await_entries(void) {
  for (double began = 0;;) {
    bool has_all = true;
    for (int k = 0; k < cpg_ranks.count; k++) {
      if (cpg_first_letter(k, CPG_LETTER_ENTRY)) continue;
      has_all = false;
      const cpg_status status = cpg_expect_alive(k);
      if (status != CPG_OK) give_up_round();
      CPG_TRY(status);
    }
    if (has_all) return CPG_OK;
    CPG_TRY(cpg_accept_offers(true));
    CPG_TRY(cpg_insist(cpg_await_post(&began)));
  }
}

void cpg_fail_round(const char *cause) {
  if (cpg_ranks.is_broken) return;
  const cpg_draft draft =
      cpg_draft_of(0, CPG_LETTER_ENTRY, CPG_FAIL(CPG_ERROR_ARGUMENT, "%s", cause), NULL, 0);
  /* To wait for the others would let only this rank's mistake hang. */
  if (cpg_post_to_all(draft) == CPG_OK) give_up_round();
}

/* An entry's tag says whether its rank sends any array. */
static cpg_status enter(const cpg_parcel *const *out) {
  static const cpg_parcel nothing;
  const int count = cpg_ranks.count;
  cpg_manifest manifests[count];
  cpg_draft drafts[count];
  memset(manifests, 0, sizeof manifests);
  cpg_status status = CPG_OK;
  bool has_arrays = false;
  for (int k = 0; k < count && status == CPG_OK; k++) {
    const cpg_parcel *parcel = out[k] && k != cpg_ranks.rank ? out[k] : &nothing;
    has_arrays |= parcel->count > 0;
    status = cpg_store_cargo(parcel->count, parcel->arrays);
    if (status == CPG_OK)
      status = cpg_draft_parcel(parcel, k, CPG_LETTER_ENTRY, &manifests[k], &drafts[k]);
  }
  for (int k = 0; k < count; k++) drafts[k].cover.tag = has_arrays;
  if (status == CPG_OK)
    status = cpg_post(count, drafts);
  else
    cpg_fail_round(cpg_last_error());
  for (int k = 0; k < count; k++) free(manifests[k].items);
  return status;
}

static cpg_status list_transfers(cpg_transfers *transfers, const cpg_parcel *const *out,
                                 bool is_broadcast, int count, cpg_letter *const *in) {
  const int rank = cpg_ranks.rank;
  for (int k = 0; k < count; k++) CPG_TRY(cpg_make_room_for_cargo(in[k]));
  bool has_sent = false;
  for (int k = 0; k < count; k++) {
    if (k == rank) continue;
    if (out[k] && !(is_broadcast && has_sent))
      CPG_TRY(cpg_list_transfers(transfers, out[k], is_broadcast ? CPG_BROADCAST : CPG_SEND,
                                 is_broadcast ? rank : k, true));
    has_sent = true;
    CPG_TRY(cpg_list_transfers(transfers, &in[k]->parcel,
                               is_broadcast ? CPG_BROADCAST : CPG_RECEIVE, k, false));
  }
  return CPG_OK;
}

static cpg_status move_arrays(const cpg_parcel *const *out, bool is_broadcast, int count,
                              cpg_letter *const *in) {
  cpg_transfers transfers = {0};
  cpg_status status = list_transfers(&transfers, out, is_broadcast, count, in);
  status = cpg_confer(CPG_ANY_RANK, status, NULL, 0, NULL);
  if (status == CPG_OK) status = cpg_carry(CPG_ANY_RANK, transfers.count, transfers.items);
  free(transfers.items);
  return status;
}

cpg_status cpg_swap_parcels(const cpg_parcel *const *out, bool is_broadcast, cpg_parcel **in) {
  const int count = cpg_ranks.count;
  cpg_letter *entries[count];
  CPG_TRY(cpg_refuse_if_broken());
  CPG_TRY(enter(out));
  CPG_TRY(await_entries());
  cpg_status status = CPG_OK;
  bool has_arrays = false;
  for (int k = 0; k < count; k++) {
    entries[k] = cpg_take_letter(cpg_first_letter(k, CPG_LETTER_ENTRY));
    has_arrays |= entries[k]->cover.tag != 0;
    if (status == CPG_OK) status = cpg_heed_letter(entries[k]);
  }
  if (status == CPG_OK && has_arrays) status = move_arrays(out, is_broadcast, count, entries);
  for (int k = 0; k < count; k++) {
    if (status == CPG_OK && k != cpg_ranks.rank)
      in[k] = &entries[k]->parcel;
    else
      cpg_free_parcel(&entries[k]->parcel);
  }
  return status;
}

/* Their integers wrap, their extrema keep NaN, and some MPIs compare unsigned numbers as signed. */
bool cpg_can_combine(cpg_combination how, cpg_dtype dtype) {
  if (how == CPG_COMBINE_MAX || how == CPG_COMBINE_MIN)
    return dtype == CPG_BOOL || dtype == CPG_INT8 || dtype == CPG_INT32 || dtype == CPG_INT64;
  if (how == CPG_COMBINE_SUM) dtype = cpg_real_dtype(dtype);
  return dtype == CPG_FLOAT32 || dtype == CPG_FLOAT64;
}

cpg_status cpg_prepare_to_combine(int count, cpg_array *const *arrays, cpg_array **results) {
  CPG_TRY(cpg_store_cargo(count, arrays));
  for (int k = 0; k < count; k++) {
    const cpg_shape shape = cpg_shape_of(arrays[k]);
    const cpg_status status =
        cpg_new_stored(arrays[k]->dtype, &shape, &results[k], &(void *){NULL});
    while (status != CPG_OK && k > 0) cpg_release(results[--k]);
    CPG_TRY(status);
  }
  return CPG_OK;
}

cpg_status cpg_combine(cpg_combination how, int count, cpg_array *const *arrays,
                       cpg_array *const *results) {
  cpg_transfers transfers = {0};
  cpg_status status = CPG_OK;
  for (int k = 0; k < count && status == CPG_OK; k++) {
    cpg_array *x = arrays[k];
    if (x->count == 0) continue;
    cpg_transfer transfer = {CPG_COMBINE, .to = results[k]->buffer->data, .bytes = cpg_bytes(x),
                             .how = how,
                             .dtype = x->dtype == CPG_BOOL ? CPG_INT8 : cpg_real_dtype(x->dtype)};
    status = cpg_data(x, &transfer.from);
    if (status == CPG_OK && !CPG_PUSH(transfers, transfer)) status = CPG_FAIL_HOST_MEMORY();
  }
  if (cpg_insist(status) == CPG_OK && transfers.count > 0)
    status = cpg_carry(CPG_ANY_RANK, transfers.count, transfers.items);
  free(transfers.items);
  return status;
}

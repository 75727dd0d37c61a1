/* Messages between two ranks.
 *
 * NCCL has no tags, and its send holds up the stream until the matching receive runs. So arrays are
 * first *offered*. The destination accepts in whatever call it is in, into memory of its own, and
 * tags are matched afterwards. Between its acceptance and the sender's confirmation it does nothing
 * else, so all transfers have one order, which every stream follows. */
#include "cargo.h"
#include "core/device/stream.h"

static bool is_offering;

/* A rank that is itself offering accepts only from those that precede it, so no ring of ranks waits
 * for confirmations. Odd ones come first, so that a ring of neighbours takes two steps. */
static bool precedes(int a, int b) { return a % 2 != b % 2 ? a % 2 == 1 : a > b; }

static cpg_status post_one(cpg_draft draft) { return cpg_post(1, &draft); }

static cpg_status take_arrays(cpg_letter *offer) {
  const int source = offer->parcel.source;
  cpg_transfers transfers = {0};
  cpg_status status = cpg_make_room_for_cargo(offer);
  if (status == CPG_OK)
    status = cpg_list_transfers(&transfers, &offer->parcel, CPG_RECEIVE, source, false);
  const cpg_status posted = post_one(cpg_draft_of(source, CPG_LETTER_ACCEPTANCE, status, NULL, 0));
  if (status == CPG_OK) status = posted;
  for (double began = 0; status == CPG_OK && !cpg_first_letter(source, CPG_LETTER_CONFIRMATION);)
    status = cpg_insist(cpg_await_post(&began));
  if (status == CPG_OK) {
    cpg_letter *confirmation = cpg_take_letter(cpg_first_letter(source, CPG_LETTER_CONFIRMATION));
    status = cpg_heed_letter(confirmation);
    cpg_free_letter(confirmation);
  }
  if (status == CPG_OK) status = cpg_carry(source, transfers.count, transfers.items);
  free(transfers.items);
  return status;
}

cpg_status cpg_accept_offers(bool is_in_round) {
  for (int k = 0; k < cpg_ranks.count; k++) {
    cpg_letter *offer = cpg_first_letter(k, CPG_LETTER_OFFER);
    if (!offer || (is_offering && !precedes(k, cpg_ranks.rank)) ||
        (is_in_round && cpg_first_letter(k, CPG_LETTER_ENTRY)))
      continue;
    /* Now, since the sender's next message may come while the arrays move. */
    cpg_file_letter(cpg_take_letter(offer), CPG_LETTER_MESSAGE);
    const cpg_status status = take_arrays(offer);
    if (status == CPG_OK) continue;
    /* It is the error of the call that receives the message. */
    if (!(offer->trouble = strdup(cpg_last_error()))) cpg_insist(status);
    if (cpg_ranks.is_broken) return status;
  }
  return CPG_OK;
}

static cpg_status await_acceptance(int destination) {
  for (double began = 0; !cpg_first_letter(destination, CPG_LETTER_ACCEPTANCE);) {
    CPG_TRY(cpg_expect_alive(destination));
    CPG_TRY(cpg_accept_offers(false));
    CPG_TRY(cpg_insist(cpg_await_post(&began)));
  }
  cpg_letter *acceptance = cpg_take_letter(cpg_first_letter(destination, CPG_LETTER_ACCEPTANCE));
  const cpg_status status = cpg_heed_letter(acceptance);
  cpg_free_letter(acceptance);
  return status;
}

static cpg_status give_arrays(const cpg_parcel *parcel, int destination) {
  is_offering = true;
  cpg_status status = await_acceptance(destination);
  is_offering = false;
  CPG_TRY(status);
  cpg_transfers transfers = {0};
  status = cpg_list_transfers(&transfers, parcel, CPG_SEND, destination, true);
  const cpg_status posted =
      post_one(cpg_draft_of(destination, CPG_LETTER_CONFIRMATION, status, NULL, 0));
  if (status == CPG_OK) status = posted;
  if (status == CPG_OK) status = cpg_carry(destination, transfers.count, transfers.items);
  free(transfers.items);
  return status;
}

static cpg_status keep_for_self(const cpg_parcel *parcel, int64_t tag) {
  cpg_draft draft =
      cpg_draft_of(cpg_ranks.rank, CPG_LETTER_MESSAGE, CPG_OK, parcel->bytes, parcel->size);
  draft.cover.tag = tag;
  cpg_array **arrays = calloc((size_t)parcel->count + 1, sizeof(cpg_array *));
  const cpg_status status = arrays ? post_one(draft) : CPG_FAIL_HOST_MEMORY();
  if (status != CPG_OK) {
    free(arrays);
    return status;
  }
  cpg_parcel *kept = &cpg_ranks.peers[cpg_ranks.rank].trays[CPG_LETTER_MESSAGE].last->parcel;
  for (kept->arrays = arrays; kept->count < parcel->count; kept->count++)
    arrays[kept->count] = cpg_retain(parcel->arrays[kept->count]);
  return CPG_OK;
}

cpg_status cpg_send_parcel(const cpg_parcel *parcel, int destination, int64_t tag) {
  CPG_TRY(cpg_refuse_if_broken());
  if (destination == cpg_ranks.rank) return keep_for_self(parcel, tag);
  CPG_TRY(cpg_store_cargo(parcel->count, parcel->arrays));
  CPG_TRY(cpg_read_post());
  CPG_TRY(cpg_expect_alive(destination));
  const cpg_letter_kind kind = parcel->count > 0 ? CPG_LETTER_OFFER : CPG_LETTER_MESSAGE;
  cpg_manifest manifest = {0};
  cpg_draft draft;
  cpg_status status = cpg_draft_parcel(parcel, destination, kind, &manifest, &draft);
  draft.cover.tag = tag;
  if (status == CPG_OK) status = post_one(draft);
  free(manifest.items);
  CPG_TRY(status);
  if (kind == CPG_LETTER_OFFER) CPG_TRY(give_arrays(parcel, destination));
  return cpg_accept_offers(false);
}

static bool is_among(int rank, int source) { return source == CPG_ANY_RANK || source == rank; }

static cpg_letter *find_message(int source, int64_t tag) {
  cpg_letter *oldest = NULL;
  for (int k = 0; k < cpg_ranks.count; k++) {
    cpg_letter *letter = is_among(k, source) ? cpg_first_letter(k, CPG_LETTER_MESSAGE) : NULL;
    while (letter && tag != CPG_ANY_TAG && letter->parcel.tag != tag) letter = letter->next;
    if (letter && (!oldest || letter->arrival < oldest->arrival)) oldest = letter;
  }
  return oldest;
}

cpg_status cpg_probe_parcel(int source, int64_t tag, const cpg_parcel **out) {
  CPG_TRY(cpg_refuse_if_broken());
  CPG_TRY(cpg_read_post());
  CPG_TRY(cpg_accept_offers(false));
  const cpg_letter *letter = find_message(source, tag);
  *out = letter ? &letter->parcel : NULL;
  return CPG_OK;
}

/* Fails if no source can ever send. `*is_held` says that those that live are all in a round. */
static cpg_status judge_sources(int source, bool *is_held) {
  int ended = -1;
  *is_held = false;
  bool has_entry = false;
  for (int k = 0; k < cpg_ranks.count; k++) {
    if (!is_among(k, source) || k == cpg_ranks.rank) continue;
    const cpg_letter *entry = cpg_first_letter(k, CPG_LETTER_ENTRY);
    if (cpg_first_letter(k, CPG_LETTER_OFFER)) return CPG_OK;
    if (cpg_first_letter(k, CPG_LETTER_FAREWELL))
      ended = k;
    else if (entry && !entry->cover.has_failed)
      has_entry = true;
    else
      return CPG_OK;
  }
  if (!has_entry && ended >= 0) return cpg_expect_alive(ended);
  if (!has_entry)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "rank %d would wait for ever for a message from itself",
                    cpg_ranks.rank + 1);
  /* A round that lacks a rank is given up, so then its ranks may yet send. */
  *is_held = true;
  for (int k = 0; k < cpg_ranks.count; k++) *is_held &= !cpg_first_letter(k, CPG_LETTER_FAREWELL);
  return CPG_OK;
}

static cpg_status await_message(int source, int64_t tag, cpg_letter **letter) {
  const double long_wait = 0.5;
  for (double began = 0;;) {
    bool is_held = false;
    CPG_TRY(cpg_accept_offers(false));
    if ((*letter = find_message(source, tag))) return CPG_OK;
    CPG_TRY(judge_sources(source, &is_held));
    if (is_held) return CPG_OK;
    if (began > 0 && cpg_now() - began > long_wait) CPG_TRY(cpg_refuse_deadlock(source));
    CPG_TRY(cpg_await_post(&began));
  }
}

cpg_status cpg_receive_parcel(int source, int64_t tag, cpg_parcel **out) {
  CPG_TRY(cpg_refuse_if_broken());
  cpg_letter *letter = NULL;
  const cpg_status status = await_message(source, tag, &letter);
  CPG_TRY(cpg_withdraw_stall());
  CPG_TRY(status);
  if (letter && cpg_take_letter(letter)->trouble) {
    cpg_set_error("%s", letter->trouble);
    cpg_free_parcel(&letter->parcel);
    return CPG_ERROR_DEVICE;
  }
  *out = letter ? &letter->parcel : NULL;
  return CPG_OK;
}

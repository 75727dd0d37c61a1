#include "post.h"
#include "core/base/error.h"
#include "core/base/interrupt.h"
#include "core/device/stream.h"

#include <sched.h>
#include <time.h>

/* A letter that fits is one message. The head and body of any other follow its cover. */
typedef struct {
  cpg_cover cover;
  char contents[2048];
} postcard;

cpg_ranks_state cpg_ranks;

cpg_status cpg_insist(cpg_status status) {
  cpg_ranks.is_broken |= status != CPG_OK;
  return status;
}

cpg_status cpg_refuse_if_broken(void) {
  if (!cpg_ranks.is_broken) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE, "the ranks are out of step, as an earlier call failed or was "
                                    "interrupted halfway; end the program and start it again");
}

static int next_piece(size_t size, size_t done) {
  return (int)cpg_least((int64_t)(size - done), CPG_MOST_MPI_BYTES);
}

cpg_status cpg_start_sending(cpg_requests *requests, const void *bytes, size_t size, int to,
                             int tag) {
  for (size_t done = 0; done < size; done += CPG_MOST_MPI_BYTES) {
    if (!CPG_PUSH(*requests, 0)) return CPG_FAIL_HOST_MEMORY();
    CPG_MPI_TRY(Isend((const char *)bytes + done, next_piece(size, done), cpg_mpi.byte, to, tag,
                      cpg_mpi.own, &requests->items[requests->count - 1]));
  }
  return CPG_OK;
}

cpg_status cpg_start_receiving(cpg_requests *requests, void *bytes, size_t size, int from,
                               int tag) {
  for (size_t done = 0; done < size; done += CPG_MOST_MPI_BYTES) {
    if (!CPG_PUSH(*requests, 0)) return CPG_FAIL_HOST_MEMORY();
    CPG_MPI_TRY(Irecv((char *)bytes + done, next_piece(size, done), cpg_mpi.byte, from, tag,
                      cpg_mpi.own, &requests->items[requests->count - 1]));
  }
  return CPG_OK;
}

/* MPI moves data only while it is called, so this never sleeps. */
static cpg_status await_request(cpg_mpi_handle *request, cpg_status (*meanwhile)(void)) {
  for (int is_done = 0;; sched_yield()) {
    CPG_MPI_TRY(Test(request, &is_done, &(cpg_mpi_status){{0}}));
    if (is_done) return CPG_OK;
    CPG_TRY(meanwhile());
  }
}

static cpg_status finish(cpg_requests *requests, cpg_status status, cpg_status (*meanwhile)(void)) {
  for (int k = 0; k < requests->count && status == CPG_OK; k++)
    status = await_request(&requests->items[k], meanwhile);
  free(requests->items);
  return cpg_insist(status);
}

cpg_status cpg_finish_requests(cpg_requests *requests, cpg_status status) {
  return finish(requests, status, cpg_check_interrupt);
}

static size_t size_of(const cpg_cover *cover) { return cover->head_size + cover->body_size; }

static bool fits_postcard(const cpg_cover *cover) {
  return size_of(cover) <= sizeof(postcard) - sizeof *cover;
}

static cpg_status new_letter(const cpg_cover *cover, int source, cpg_letter **out) {
  cpg_letter *letter = malloc(sizeof *letter + size_of(cover));
  if (!letter) return cpg_insist(CPG_FAIL_HOST_MEMORY());
  *letter = (cpg_letter){.parcel = {(char *)letter->head + cover->head_size, cover->body_size,
                                    .source = source, .tag = cover->tag},
                         .cover = *cover};
  *out = letter;
  return CPG_OK;
}

void cpg_free_letter(cpg_letter *letter) {
  if (!letter) return;
  free(letter->parcel.arrays);
  free(letter->trouble);
  free(letter);
}

void cpg_file_letter(cpg_letter *letter, cpg_letter_kind kind) {
  static uint64_t arrivals;
  cpg_tray *tray = &cpg_ranks.peers[letter->parcel.source].trays[kind];
  letter->cover.kind = kind;
  letter->arrival = arrivals++;
  letter->next = NULL;
  *(tray->first ? &tray->last->next : &tray->first) = letter;
  tray->last = letter;
}

cpg_letter *cpg_take_letter(cpg_letter *letter) {
  cpg_tray *tray = &cpg_ranks.peers[letter->parcel.source].trays[letter->cover.kind];
  cpg_letter *before = NULL;
  for (cpg_letter *each = tray->first; each != letter; each = each->next) before = each;
  *(before ? &before->next : &tray->first) = letter->next;
  if (tray->last == letter) tray->last = before;
  return letter;
}

static void deliver(cpg_letter *letter) {
  const cpg_letter_kind kind = letter->cover.kind;
  cpg_peer *peer = &cpg_ranks.peers[letter->parcel.source];
  peer->received += kind == CPG_LETTER_MESSAGE || kind == CPG_LETTER_OFFER;
  if (kind == CPG_LETTER_ENTRY && peer->late_entries > 0) {
    peer->late_entries--;
    cpg_free_letter(letter);
  } else {
    cpg_file_letter(letter, kind);
  }
}

static cpg_status receive_letter(int source) {
  static postcard card;
  cpg_requests first = {0}, rest = {0};
  cpg_letter *letter = NULL;
  CPG_TRY(cpg_finish_requests(
      &first, cpg_start_receiving(&first, &card, sizeof card, source, CPG_TAG_LETTER)));
  CPG_TRY(new_letter(&card.cover, source, &letter));
  char *head = (char *)letter->head;
  cpg_status status = CPG_OK;
  if (fits_postcard(&card.cover)) {
    memcpy(head, card.contents, size_of(&card.cover));
  } else {
    status = cpg_start_receiving(&rest, head, card.cover.head_size, source, CPG_TAG_CONTENTS);
    if (status == CPG_OK)
      status = cpg_start_receiving(&rest, head + card.cover.head_size, card.cover.body_size, source,
                                   CPG_TAG_CONTENTS);
  }
  status = cpg_finish_requests(&rest, status);
  if (status == CPG_OK)
    deliver(letter);
  else
    cpg_free_letter(letter);
  return status;
}

cpg_status cpg_read_post(void) {
  CPG_TRY(cpg_check_interrupt());
  /* A probe looks before it lets MPI make progress, so only a second miss shows that none came. */
  for (int misses = 0; cpg_ranks.count > 1 && misses < 2;) {
    int has_come = 0;
    cpg_mpi_status about;
    CPG_TRY(cpg_insist(cpg_check_mpi(
        cpg_mpi.Iprobe(cpg_mpi.any_source, CPG_TAG_LETTER, cpg_mpi.own, &has_come, &about))));
    if (has_come) CPG_TRY(receive_letter(about.fields[cpg_mpi.source_field]));
    misses += !has_come;
  }
  return CPG_OK;
}

cpg_status cpg_await_post(double *began) {
  /* Ranks may share a core. A nap is a small part of the time that has been waited. */
  const double yielding = 2e-3, longest_nap = 2e-3, now = cpg_now();
  if (*began == 0) *began = now;
  const double waited = now - *began, nap = waited / 64 < longest_nap ? waited / 64 : longest_nap;
  if (waited > yielding)
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * nap)}, NULL);
  else
    sched_yield();
  return cpg_read_post();
}

cpg_draft cpg_draft_of(int to, cpg_letter_kind kind, cpg_status status, const void *body,
                       size_t size) {
  if (status == CPG_OK) return (cpg_draft){to, {kind, .body_size = size}, NULL, body};
  const char *cause = cpg_last_error();
  return (cpg_draft){to, {kind, true, .body_size = strlen(cause) + 1}, NULL, cause};
}

static void copy_contents(char *to, const cpg_draft *draft) {
  const cpg_cover *cover = &draft->cover;
  if (cover->head_size > 0) memcpy(to, draft->head, cover->head_size);
  if (cover->body_size > 0) memcpy(to + cover->head_size, draft->body, cover->body_size);
}

static cpg_status start_posting(cpg_requests *requests, const cpg_draft *draft, postcard *card) {
  const cpg_cover *cover = &draft->cover;
  const int to = draft->to;
  cpg_ranks.peers[to].sent += cover->kind == CPG_LETTER_MESSAGE || cover->kind == CPG_LETTER_OFFER;
  if (to == cpg_ranks.rank) {
    cpg_letter *letter = NULL;
    CPG_TRY(new_letter(cover, to, &letter));
    copy_contents((char *)letter->head, draft);
    deliver(letter);
    return CPG_OK;
  }
  card->cover = *cover;
  if (fits_postcard(cover)) {
    copy_contents(card->contents, draft);
    return cpg_start_sending(requests, card, sizeof *cover + size_of(cover), to, CPG_TAG_LETTER);
  }
  CPG_TRY(cpg_start_sending(requests, card, sizeof *cover, to, CPG_TAG_LETTER));
  CPG_TRY(cpg_start_sending(requests, draft->head, cover->head_size, to, CPG_TAG_CONTENTS));
  return cpg_start_sending(requests, draft->body, cover->body_size, to, CPG_TAG_CONTENTS);
}

cpg_status cpg_post(int count, const cpg_draft *drafts) {
  postcard *cards = malloc((size_t)count * sizeof *cards);
  if (!cards) return cpg_insist(CPG_FAIL_HOST_MEMORY());
  cpg_requests requests = {0};
  cpg_status status = CPG_OK;
  for (int k = 0; k < count && status == CPG_OK; k++)
    status = start_posting(&requests, &drafts[k], &cards[k]);
  status = finish(&requests, status, cpg_read_post);
  free(cards);
  return status;
}

cpg_status cpg_post_to_all(cpg_draft draft) {
  const int count = cpg_ranks.count;
  cpg_draft drafts[count];
  for (draft.to = 0; draft.to < count; draft.to++) drafts[draft.to] = draft;
  return cpg_post(count, drafts);
}

cpg_status cpg_heed_letter(const cpg_letter *letter) {
  if (!letter->cover.has_failed) return CPG_OK;
  if (letter->parcel.source == cpg_ranks.rank)
    return CPG_FAIL(CPG_ERROR_DEVICE, "%s", letter->parcel.bytes);
  return CPG_FAIL(CPG_ERROR_DEVICE, "rank %d failed: %s", letter->parcel.source + 1,
                  letter->parcel.bytes);
}

cpg_status cpg_expect_alive(int rank) {
  const cpg_letter *farewell = cpg_first_letter(rank, CPG_LETTER_FAREWELL);
  if (!farewell) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE, "rank %d has ended%s", rank + 1, farewell->parcel.bytes);
}

cpg_status cpg_confer(int peer, cpg_status status, const void *own, size_t size, void *all) {
  const bool is_pair = peer != CPG_ANY_RANK;
  const int count = is_pair ? 2 : cpg_ranks.count;
  const int pair[] = {(int)cpg_least(peer, cpg_ranks.rank),
                      (int)cpg_greatest(peer, cpg_ranks.rank)};
  cpg_draft drafts[count];
  memset(drafts, 0, sizeof drafts);
  for (int k = 0; k < count; k++)
    drafts[k] = cpg_draft_of(is_pair ? pair[k] : k, CPG_LETTER_CONFERENCE, status, own, size);
  CPG_TRY(cpg_post(count, drafts));
  double began = 0;
  for (int k = 0; k < count; k++) {
    while (!cpg_first_letter(drafts[k].to, CPG_LETTER_CONFERENCE))
      CPG_TRY(cpg_insist(cpg_await_post(&began)));
    cpg_letter *letter = cpg_take_letter(cpg_first_letter(drafts[k].to, CPG_LETTER_CONFERENCE));
    if (status == CPG_OK) status = cpg_heed_letter(letter);
    if (status == CPG_OK && all) memcpy((char *)all + (size_t)k * size, letter->parcel.bytes, size);
    cpg_free_letter(letter);
  }
  return status;
}

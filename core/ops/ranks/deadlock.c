/* Finds ranks that wait for each other's messages. One that has waited long tells all the others
 * for whom, and how many messages it has sent to and had from each. If everyone whom a rank depends
 * on has said so, and the counts show that nothing is on its way, none can ever go on. */
#include "cargo.h"

#include <stdio.h>

enum { ENDED = -1 };

/* The body of a CPG_LETTER_STALL has one for each rank. An empty body withdraws them. */
typedef struct {
  int64_t is_awaited, sent, received; /* the last may be ENDED */
} account;

/* NULL unless that rank is stalled. */
static const account *accounts_of(int rank) {
  cpg_letter *letter = cpg_first_letter(rank, CPG_LETTER_STALL);
  while (letter && letter->next) {
    cpg_free_letter(cpg_take_letter(letter));
    letter = cpg_first_letter(rank, CPG_LETTER_STALL);
  }
  return letter && letter->parcel.size > 0 ? (const account *)letter->parcel.bytes : NULL;
}

/* Marks the ranks that `rank` depends on. */
static bool is_stuck(int rank, bool *is_involved) {
  const account *own = accounts_of(rank);
  bool awaits_any = false;
  is_involved[rank] = true;
  for (int k = 0; k < cpg_ranks.count; k++) {
    if (!own[k].is_awaited || own[k].received == ENDED) continue;
    const account *other = accounts_of(k);
    if (!other || other[rank].sent != own[k].received) return false;
    if (!is_involved[k] && !is_stuck(k, is_involved)) return false;
    awaits_any = true;
  }
  return awaits_any;
}

static cpg_status tell_all(const account *accounts, size_t size) {
  return cpg_post_to_all(cpg_draft_of(0, CPG_LETTER_STALL, CPG_OK, accounts, size));
}

static cpg_status refuse(const bool *is_involved) {
  char list[256] = "";
  for (int k = 0, used = 0; k < cpg_ranks.count && used < (int)sizeof list; k++)
    if (is_involved[k])
      used += snprintf(list + used, sizeof list - (size_t)used, used ? ", %d" : "%d", k + 1);
  return CPG_FAIL(CPG_ERROR_ARGUMENT,
                  "ranks %s are all waiting to receive from each other; check the sources and tags",
                  list);
}

cpg_status cpg_refuse_deadlock(int source) {
  const int rank = cpg_ranks.rank;
  account now[cpg_ranks.count];
  bool is_involved[cpg_ranks.count];
  memset(is_involved, 0, sizeof is_involved);
  for (int k = 0; k < cpg_ranks.count; k++) {
    const cpg_peer *peer = &cpg_ranks.peers[k];
    if (cpg_first_letter(k, CPG_LETTER_OFFER)) return CPG_OK;
    now[k] = (account){k != rank && (source == CPG_ANY_RANK || source == k), peer->sent,
                       cpg_first_letter(k, CPG_LETTER_FAREWELL) ? ENDED : peer->received};
  }
  const account *told = accounts_of(rank);
  if (!told || memcmp(told, now, sizeof now) != 0) return tell_all(now, sizeof now);
  return is_stuck(rank, is_involved) ? refuse(is_involved) : CPG_OK;
}

cpg_status cpg_withdraw_stall(void) {
  return accounts_of(cpg_ranks.rank) && !cpg_ranks.is_broken ? tell_all(NULL, 0) : CPG_OK;
}

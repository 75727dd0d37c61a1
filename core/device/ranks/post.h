/* Letters: the host messages by which ranks agree on what the device is to move. Each is an MPI
 * message. Every wait takes in whatever has come, so a letter never waits for a matching call. */
#ifndef CPG_POST_H
#define CPG_POST_H

#include "core/base/util.h"
#include "mpi.h"

typedef enum {
  CPG_LETTER_ENTRY,      /* a rank's part in a round */
  CPG_LETTER_CONFERENCE, /* see `cpg_confer` */
  CPG_LETTER_MESSAGE,
  CPG_LETTER_OFFER, /* a message whose arrays have yet to move */
  CPG_LETTER_ACCEPTANCE,
  CPG_LETTER_CONFIRMATION,
  CPG_LETTER_STALL, /* see core/ops/ranks/deadlock.c */
  CPG_LETTER_FAREWELL,
  CPG_LETTER_KIND_COUNT
} cpg_letter_kind;

typedef struct {
  cpg_letter_kind kind;
  bool has_failed; /* then the body is the cause, with its terminator */
  int64_t tag;
  size_t head_size, body_size;
} cpg_cover;

typedef struct cpg_letter {
  cpg_parcel parcel; /* its bytes are the body */
  struct cpg_letter *next;
  uint64_t arrival;
  char *trouble; /* why its arrays could not be received */
  cpg_cover cover;
  int64_t head[]; /* followed by the body */
} cpg_letter;

typedef struct {
  cpg_letter *first, *last;
} cpg_tray;

typedef struct {
  cpg_tray trays[CPG_LETTER_KIND_COUNT];
  int late_entries;       /* still to come, for rounds that were given up */
  int64_t sent, received; /* messages */
  int machine;            /* the lowest rank on it */
  int process;
} cpg_peer;

typedef struct {
  int rank, count; /* 0 until the start */
  cpg_peer *peers; /* this rank too */
  bool is_broken;  /* a step was given up halfway, so MPI may only be aborted */
} cpg_ranks_state;

extern cpg_ranks_state cpg_ranks;

/* Gives `status`, and if that is a failure, breaks off for good. */
cpg_status cpg_insist(cpg_status status);
cpg_status cpg_refuse_if_broken(void);

/* MPI's tags. */
enum { CPG_TAG_LETTER, CPG_TAG_CONTENTS, CPG_TAG_ARRAY };
/* MPI counts in ints. */
enum { CPG_MOST_MPI_BYTES = 1 << 30 };

typedef CPG_LIST(cpg_mpi_handle) cpg_requests;

cpg_status cpg_start_sending(cpg_requests *requests, const void *bytes, size_t size, int to,
                             int tag);
cpg_status cpg_start_receiving(cpg_requests *requests, void *bytes, size_t size, int from, int tag);
/* Waits unless `status` is a failure, and frees the list. */
cpg_status cpg_finish_requests(cpg_requests *requests, cpg_status status);

typedef struct {
  int to;
  cpg_cover cover;
  const void *head, *body;
} cpg_draft;

/* With `cpg_last_error` as its body if `status` is a failure. */
cpg_draft cpg_draft_of(int to, cpg_letter_kind kind, cpg_status status, const void *body,
                       size_t size);
/* Returns when the drafts may be freed. */
cpg_status cpg_post(int count, const cpg_draft *drafts);
/* This rank too. The draft's own address does not count. */
cpg_status cpg_post_to_all(cpg_draft draft);

/* Takes in the letters that have come. */
cpg_status cpg_read_post(void);
/* Likewise as one turn of a wait, which grows lazier. `*began` starts as 0. */
cpg_status cpg_await_post(double *began);

static inline cpg_letter *cpg_first_letter(int from, cpg_letter_kind kind) {
  return cpg_ranks.peers[from].trays[kind].first;
}
void cpg_file_letter(cpg_letter *letter, cpg_letter_kind kind);
cpg_letter *cpg_take_letter(cpg_letter *letter);
/* Frees all but its arrays. Accepts NULL. */
void cpg_free_letter(cpg_letter *letter);
/* Fails with the cause that the letter gives, if any. */
cpg_status cpg_heed_letter(const cpg_letter *letter);
/* Fails if that rank has said farewell. */
cpg_status cpg_expect_alive(int rank);

/* Among all ranks, or this one and `peer`, which are known to be making the same call: fails on all
 * if `status` is a failure on any. Otherwise `all`, unless it is NULL, gets `size` bytes from each,
 * in the order of their ranks. */
cpg_status cpg_confer(int peer, cpg_status status, const void *own, size_t size, void *all);

#endif

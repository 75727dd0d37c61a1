/* How the ranks start and end. One that ends well says farewell and stays until all have, so the
 * others can go on without it, or raise if they wait for it. One that fails aborts them all. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for on_exit */
#include "core/base/error.h"
#include "courier.h"
#include "launcher.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static pid_t owner; /* a child of `fork` is no rank */
static char parting_words[1024];
static atomic_bool is_over;

static void abort_all(int status, int rank, const char *what, const char *detail) {
  (void)fflush(stdout);
  (void)fprintf(stderr, "cpgpu: rank %d of %d %s%s\n", rank + 1, cpg_ranks.count, what, detail);
  (void)cpg_mpi.Abort(cpg_mpi.world, status);
  _exit(status);
}

static bool is_gone(const cpg_peer *peer) { return kill(peer->process, 0) != 0 && errno == ESRCH; }

/* mpirun ends the others when a rank is killed, but srun does not. This is a thread, as the
 * survivors may be anywhere, also inside NCCL. It gives the launcher time to act first. */
static void *watch_neighbours(void *unused) {
  enum { GRACE_SECONDS = 2 };
  for (; !is_over; sleep(1))
    for (int k = 0; k < cpg_ranks.count; k++) {
      if (cpg_ranks.peers[k].process == 0 || !is_gone(&cpg_ranks.peers[k])) continue;
      sleep(GRACE_SECONDS);
      if (is_over) return unused;
      abort_all(EXIT_FAILURE, k, "was killed", "");
    }
  return unused;
}

static void start_watching(void) {
  sigset_t all, before;
  pthread_t thread;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (pthread_create(&thread, NULL, watch_neighbours, NULL) == 0) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static cpg_status part(void) {
  CPG_TRY(cpg_refuse_if_broken());
  CPG_TRY(cpg_finish_carrying());
  CPG_TRY(cpg_post_to_all(
      cpg_draft_of(0, CPG_LETTER_FAREWELL, CPG_OK, parting_words, strlen(parting_words) + 1)));
  double began = 0;
  for (int k = 0; k < cpg_ranks.count; k++)
    while (!cpg_first_letter(k, CPG_LETTER_FAREWELL)) CPG_TRY(cpg_await_post(&began));
  return CPG_OK;
}

static void end(int status, void *unused) {
  (void)unused;
  int is_finalized = 0;
  if (getpid() != owner || is_over) return;
  if (cpg_mpi.Finalized(&is_finalized) != 0 || is_finalized) {
    is_over = true;
    return;
  }
  if (status != 0) {
    char what[64];
    (void)snprintf(what, sizeof what, "ended with status %d", status);
    abort_all(status, cpg_ranks.rank, what, parting_words);
  }
  (void)fflush(stdout);
  if (part() != CPG_OK)
    abort_all(EXIT_FAILURE, cpg_ranks.rank, "could not end in order: ", cpg_last_error());
  is_over = true;
  cpg_leave_teams();
  if (!cpg_mpi.was_running) (void)cpg_mpi.Finalize();
}

void cpg_prepare_farewell(const char *last_error) {
  if (cpg_ranks.count < 2) return;
  if (*last_error)
    (void)snprintf(parting_words, sizeof parting_words, "; its last error was: %s", last_error);
  /* Again, so that it runs before the handlers that CUDA and NCCL have added since. */
  (void)on_exit(end, NULL);
}

static cpg_status meet(void) {
  typedef struct {
    char machine[128];
    int process;
  } address;
  address own = {.process = (int)getpid()};
  address *all = calloc((size_t)cpg_ranks.count, sizeof *all);
  (void)gethostname(own.machine, sizeof own.machine - 1);
  const cpg_status status =
      cpg_confer(CPG_ANY_RANK, all ? CPG_OK : CPG_FAIL_HOST_MEMORY(), &own, sizeof own, all);
  for (int k = 0; all && status == CPG_OK && k < cpg_ranks.count; k++) {
    cpg_peer *peer = &cpg_ranks.peers[k];
    while (strcmp(all[peer->machine].machine, all[k].machine) != 0) peer->machine++;
    peer->process = all[k].process;
    /* A container may hide a neighbour's process. */
    if (strcmp(all[k].machine, own.machine) != 0 || is_gone(peer)) peer->process = 0;
  }
  free(all);
  return cpg_insist(status);
}

static cpg_status start(void) {
  int rank = 0, count = 1;
  if (cpg_read_launcher().count > 1) CPG_TRY(cpg_start_mpi(&rank, &count));
  cpg_peer *peers = calloc((size_t)count, sizeof *peers);
  if (!peers) return CPG_FAIL_HOST_MEMORY();
  cpg_ranks = (cpg_ranks_state){rank, count, peers, false};
  if (count == 1) return CPG_OK;
  owner = getpid();
  (void)on_exit(end, NULL);
  CPG_TRY(meet());
  start_watching();
  return CPG_OK;
}

cpg_status cpg_start_ranks(int *rank, int *count) {
  if (cpg_ranks.count == 0) CPG_TRY(start());
  *rank = cpg_ranks.rank;
  *count = cpg_ranks.count;
  return CPG_OK;
}

/* NVRTC runs in other processes, because while it compiles it replaces the handler of Ctrl-C with
 * one that exits. A server (programs/server.c) keeps it loaded, and forks for each job.
 *
 * A job is a socket, which is passed to the server. It carries the job's kind as one byte, its
 * texts with their terminators, and back, a `cpg_reply_head` and that many bytes. */
#ifndef CPG_CUDA_SERVER_H
#define CPG_CUDA_SERVER_H

#include <sys/socket.h>

#include "cpgpu.h"

typedef enum {
  CPG_JOB_KERNEL, /* gives a cubin, or PTX if the options name no real architecture */
  CPG_JOB_MODULE, /* gives the names' symbols and the PTX, each with its terminator, then any cubin
                   */
  CPG_JOB_OPEN    /* opens the libraries that it names, which brings them from the disk; no reply */
} cpg_job_kind;

/* Options and names are one to a line. Relative paths start at the folder. */
enum { CPG_JOB_FOLDER, CPG_JOB_OPTIONS, CPG_JOB_NAMES, CPG_JOB_SOURCE, CPG_JOB_TEXTS };

/* The bytes of a failure are its cause. CPG_ERROR_ARGUMENT means that the source was refused. */
typedef struct {
  uint64_t status, size;
} cpg_reply_head;

/* A message that carries one descriptor. */
typedef struct {
  struct msghdr header;
  struct iovec part;
  char byte;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} cpg_envelope;

static inline struct cmsghdr *cpg_prepare_envelope(cpg_envelope *e) {
  *e = (cpg_envelope){.header = {.msg_iov = &e->part,
                                 .msg_iovlen = 1,
                                 .msg_control = e->control,
                                 .msg_controllen = sizeof e->control},
                      .part = {&e->byte, 1}};
  return CMSG_FIRSTHDR(&e->header);
}

/* Starts the server if need be. The job is given up by closing `*job`. */
cpg_status cpg_cuda_submit(cpg_job_kind kind, const char *options, const char *names,
                           const char *source, int *job);
/* Waits at most so long. */
bool cpg_cuda_has_reply(int job, int milliseconds);
/* Waits, and closes the job. The caller frees `*reply`, which is followed by a terminator. */
cpg_status cpg_cuda_collect(int job, void **reply, size_t *size);

/* Starts a program that has `descriptor` under the number `as`, in a group of its own, which a
 * terminal's Ctrl-C does not reach. Gives 0 or the cause of a failure. */
int cpg_cuda_spawn(char *const *arguments, int descriptor, int as, pid_t *child);

#endif

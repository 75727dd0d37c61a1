/* This side of the compiler's server. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for environ */
#include "server.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "loader.h"

static int server = -1;

static cpg_status failed(const char *action, int cause) {
  return CPG_FAIL(cause == ENOMEM ? CPG_ERROR_MEMORY : CPG_ERROR_DEVICE, "cannot %s: %s", action,
                  strerror(cause));
}

int cpg_cuda_spawn(char *const *arguments, int descriptor, int as, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int cause = posix_spawn_file_actions_adddup2(&actions, descriptor, as);
  if (!cause) cause = posix_spawn(child, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return cause;
}

static cpg_status start(void) {
  char program[PATH_MAX];
  int ends[2];
  pid_t child = 0;
  cpg_cuda_path_beside("cpgpu-compiler", program, sizeof program);
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return failed("start the compiler", errno);
  const int cause = cpg_cuda_spawn((char *[]){program, (char *)cpg_cuda_compiler_path(), NULL},
                                   ends[1], STDIN_FILENO, &child);
  (void)close(ends[1]);
  if (cause) {
    (void)close(ends[0]);
    return CPG_FAIL(CPG_ERROR_DEVICE, "cannot start the compiler, %s: %s", program,
                    strerror(cause));
  }
  /* It forks and ends at once, so that the caller's `wait` for any child never meets it. */
  (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  if (server >= 0) (void)close(server);
  server = ends[0];
  return CPG_OK;
}

static bool pass(int job) {
  cpg_envelope envelope;
  struct cmsghdr *item = cpg_prepare_envelope(&envelope);
  *item = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(sizeof job), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(item), &job, sizeof job);
  return server >= 0 && TEMP_FAILURE_RETRY(sendmsg(server, &envelope.header, MSG_NOSIGNAL)) == 1;
}

/* A failure shows as a missing reply. */
static void send_all(int job, const char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(job, bytes, size, MSG_NOSIGNAL));
    if (sent <= 0) return;
    bytes += sent;
    size -= (size_t)sent;
  }
}

cpg_status cpg_cuda_submit(cpg_job_kind kind, const char *options, const char *names,
                           const char *source, int *job) {
  char folder[PATH_MAX];
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return failed("reach the compiler", errno);
  cpg_status status = CPG_OK;
  if (!pass(ends[1]) && (status = start()) == CPG_OK && !pass(ends[1]))
    status = failed("reach the compiler", errno);
  (void)close(ends[1]);
  if (status != CPG_OK) {
    (void)close(ends[0]);
    return status;
  }
  *job = ends[0];
  const char *const texts[CPG_JOB_TEXTS] = {getcwd(folder, sizeof folder) ? folder : "/", options,
                                            names, source};
  send_all(*job, &(char){(char)kind}, 1);
  for (int k = 0; k < CPG_JOB_TEXTS; k++) send_all(*job, texts[k], strlen(texts[k]) + 1);
  return CPG_OK;
}

bool cpg_cuda_has_reply(int job, int milliseconds) {
  return poll(&(struct pollfd){.fd = job, .events = POLLIN}, 1, milliseconds) > 0;
}

static cpg_status receive(int job, char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t got = TEMP_FAILURE_RETRY(recv(job, bytes, size, 0));
    if (got <= 0)
      return CPG_FAIL(CPG_ERROR_DEVICE, "the compiler ended with no answer; it may lack memory");
    bytes += got;
    size -= (size_t)got;
  }
  return CPG_OK;
}

cpg_status cpg_cuda_collect(int job, void **reply, size_t *size) {
  cpg_reply_head head = {0};
  char *bytes = NULL;
  cpg_status status = receive(job, (char *)&head, sizeof head);
  if (status == CPG_OK) {
    bytes = calloc(head.size + 1, 1);
    status = bytes ? receive(job, bytes, head.size) : CPG_FAIL_HOST_MEMORY();
  }
  (void)close(job);
  if (status == CPG_OK && head.status != CPG_OK)
    status = CPG_FAIL((cpg_status)head.status, "%s", bytes);
  if (status != CPG_OK) {
    free(bytes);
    return status;
  }
  *reply = bytes;
  *size = head.size;
  return CPG_OK;
}

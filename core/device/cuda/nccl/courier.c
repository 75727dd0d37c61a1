/* Finds and opens NCCL, and moves device memory with it. What is used of nccl.h is declared here,
 * since toolkits come without it. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include "core/device/ranks/courier.h"
#include "core/base/error.h"
#include "core/device/cuda/driver.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* clang-format off */
#define NCCL_FUNCTIONS(X)                                                                          \
  X(int, GetVersion, int *)                                                                        \
  X(const char *, GetErrorString, int)                                                             \
  X(int, GetUniqueId, cpg_team_name *)                                                             \
  X(int, CommInitRank, void **, int, cpg_team_name, int)                                           \
  X(int, CommDestroy, void *)                                                                      \
  X(int, GroupStart, void)                                                                         \
  X(int, GroupEnd, void)                                                                           \
  X(int, Send, const void *, size_t, int, int, void *, CUstream)                                   \
  X(int, Recv, void *, size_t, int, int, void *, CUstream)                                         \
  X(int, Broadcast, const void *, void *, size_t, int, int, void *, CUstream)                      \
  X(int, AllReduce, const void *, void *, size_t, int, int, void *, CUstream)
/* clang-format on */

#define X(result, name, ...) result (*name)(__VA_ARGS__);
static struct { NCCL_FUNCTIONS(X) } nccl;
#undef X

#define X(result, name, ...) {"nccl" #name, (void *)&nccl.name},
static const cpg_cuda_symbol symbols[] = {NCCL_FUNCTIONS(X){NULL, NULL}};
#undef X

static const int types[CPG_DTYPE_COUNT] = {
    [CPG_INT8] = 0, [CPG_INT32] = 2, [CPG_INT64] = 4, [CPG_FLOAT32] = 7, [CPG_FLOAT64] = 8};
static const int operations[] = {
    [CPG_COMBINE_SUM] = 0, [CPG_COMBINE_PRODUCT] = 1, [CPG_COMBINE_MAX] = 2, [CPG_COMBINE_MIN] = 3};

static struct {
  char path[PATH_MAX], version[48];
  char trouble[256]; /* with the first file that would not do */
} library;

static bool refuse(const char *reason) {
  if (!library.trouble[0])
    (void)snprintf(library.trouble, sizeof library.trouble, " (%.240s)", reason);
  return false;
}

static bool try_file(const char *folder, const char *name) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s%s", folder, name);
  if (*folder && access(path, R_OK) != 0) return false;
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return *folder && refuse(dlerror());
  if (cpg_cuda_bind(handle, "NCCL", symbols) != CPG_OK) return refuse(cpg_last_error());
  int version = 0;
  Dl_info found;
  (void)nccl.GetVersion(&version);
  const int major = version < 10000 ? 1000 : 10000;
  (void)snprintf(library.version, sizeof library.version, "%d.%d.%d", version / major,
                 version % major / 100, version % 100);
  (void)snprintf(library.path, sizeof library.path, "%s",
                 dladdr(dlsym(handle, "ncclSend"), &found) ? found.dli_fname : path);
  return true;
}

/* The layout of the wheels of CUDA 12, those of CUDA 13, NVIDIA's, and conda's. */
static bool try_root(void *unused, const char *root) {
  (void)unused;
  return *root &&
         (try_file(root, "/nccl/lib/libnccl.so.2") || try_file(root, "/../nccl/lib/libnccl.so.2") ||
          try_file(root, "/lib64/libnccl.so.2") || try_file(root, "/lib/libnccl.so.2"));
}

static cpg_status open_library(void) {
  if (library.path[0]) return CPG_OK;
  library.trouble[0] = '\0';
  const char *setting = getenv("CPGPU_NCCL");
  if (setting && *setting) {
    if (try_file(setting, "/libnccl.so.2") || try_root(NULL, setting) || try_file(setting, ""))
      return CPG_OK;
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "CPGPU_NCCL names neither libnccl.so.2 nor a folder that has it%s",
                    library.trouble);
  }
  /* A cluster's own NCCL knows its network, so the library path comes first. */
  if (try_file("", "libnccl.so.2") || try_root(NULL, cpg_cuda_toolkit_root) ||
      cpg_cuda_try_places("places", NULL, try_root, NULL))
    return CPG_OK;
  const int major = cpg_cuda_toolkit_major();
  return CPG_FAIL(CPG_ERROR_DEVICE,
                  "NCCL (libnccl.so.2) was not found%s; install it (pip install nvidia-nccl-cu%d), "
                  "or set CPGPU_NCCL to its folder",
                  library.trouble, major ? major : CUDA_VERSION / 1000);
}

cpg_status cpg_find_nccl(cpg_found_library *found) {
  CPG_TRY(open_library());
  *found = (cpg_found_library){library.path, library.version};
  return CPG_OK;
}

static cpg_status check(int result) {
  if (result == 0) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE, "NCCL failed: %s; NCCL_DEBUG=WARN makes it say more",
                  nccl.GetErrorString(result));
}

static cpg_status open_courier(bool shares_card, bool is_one_machine) {
  /* NCCL refuses two ranks on one card, unless it takes them for two machines. */
  char machine[32];
  (void)snprintf(machine, sizeof machine, "cpgpu-rank-%d", cpg_ranks.rank + 1);
  if (shares_card) (void)setenv("NCCL_HOSTID", machine, 0);
  if (is_one_machine) (void)setenv("NCCL_SOCKET_IFNAME", "lo", 0);
  CPG_TRY(open_library());
  /* NCCL takes no memory from the pool. */
  cpg_cuda_trim();
  return cpg_cuda_enter();
}

static cpg_status name_team(cpg_team_name *name) { return check(nccl.GetUniqueId(name)); }

static cpg_status join(const cpg_team_name *name, cpg_team *team) {
  return check(nccl.CommInitRank(&team->handle, team->count, *name, team->place));
}

static int start(void *team, const cpg_transfer *t) {
  CUstream stream = cpg_gpu->stream;
  const int bytes = types[CPG_INT8];
  switch (t->kind) {
  case CPG_SEND: return nccl.Send(t->from, t->bytes, bytes, t->peer, team, stream);
  case CPG_RECEIVE: return nccl.Recv(t->to, t->bytes, bytes, t->peer, team, stream);
  case CPG_BROADCAST: {
    /* In place, which leaves the source's memory unwritten. */
    void *place = t->to ? t->to : (void *)t->from;
    return nccl.Broadcast(place, place, t->bytes, bytes, t->peer, team, stream);
  }
  default:
    return nccl.AllReduce(t->from, t->to, t->bytes / cpg_dtype_size(t->dtype), types[t->dtype],
                          operations[t->how], team, stream);
  }
}

static cpg_status carry(const cpg_team *team, int count, const cpg_transfer *transfers) {
  CPG_TRY(cpg_cuda_enter());
  CPG_TRY(check(nccl.GroupStart()));
  int result = 0;
  for (int k = 0; k < count && result == 0; k++) result = start(team->handle, &transfers[k]);
  const int ended = nccl.GroupEnd();
  return check(result ? result : ended);
}

static void leave(const cpg_team *team) {
  if (cpg_cuda_usable()) (void)nccl.CommDestroy(team->handle);
}

const cpg_courier cpg_nccl_courier = {open_courier, name_team, join, carry, leave};

/* All that the library keeps for its device. It starts as zeros. What belongs to the process, such
 * as the symbols of a loaded library, stays with the file that loads it. */
#ifndef CPG_STATE_H
#define CPG_STATE_H

#include "core/base/cache.h"
#include "kept.h"
#include "kernels/routines/report.h"

enum {
  CPG_MOST_REPORTS = 64,
  CPG_RING_SLOTS = 8,
  CPG_MOST_CACHES = 16,
  CPG_PROGRAM_BUCKETS = 4096,
  CPG_PROGRAM_FAMILIES = 256
};

/* Host memory that a kernel can write directly. */
typedef struct {
  cpg_c128 scalar __attribute__((aligned(16))); /* read it after `take_flag` */
  cpg_u64 reports[CPG_MOST_REPORTS][CPG_REPORT_SLOTS];
} cpg_mailbox;

typedef struct {
  bool flag;
  cpg_mailbox mailbox;
  cpg_kept kept;
} cpg_cpu_state;

/* Pinned memory. Uploads fill the slots in turn, so the host waits only when it is a ring ahead. */
typedef struct {
  char *memory;
  size_t slot_bytes;
  struct CUevent_st *done[CPG_RING_SLOTS]; /* the device has finished with the slot */
  int slot;                                /* the one being filled */
  size_t used;
} cpg_cuda_ring;

/* NVIDIA's handles go by the names of their structs, which need no toolkit. */
typedef struct {
  cpg_device_info card; /* all but `available_bytes` and `idle_bytes` */
  int probed;           /* 1 more than the index of the device that `card` describes */
  int device;           /* a CUdevice */
  int fault;            /* the CUresult that ended the context */
  struct CUctx_st *context;
  /* It may change between operations, so give it to a library at each call. */
  struct CUstream_st *stream;
  struct CUevent_st *junction;     /* makes one stream wait for another */
  struct CUmemPoolHandle_st *pool; /* NULL on cards without one, such as some virtual GPUs */
  cpg_kept kept;                   /* free for work on the current stream */
  cpg_cuda_ring small, large;
  /* Host memory. Under unified addressing, the device knows it by the same address. */
  struct {
    volatile int flag, interrupts;
    cpg_mailbox mailbox;
  } * shared;
  unsigned long long counters; /* the address of CPG_CUDA_COUNTERS, which each kernel leaves zero */

  char architecture[64]; /* NVRTC's option for the card; "" until the compiler has started */
  cpg_table kernels_by_source, kernels_by_purpose;
  struct CUfunc_st *interpreter;
  bool sought_interpreter;
  bool may_print;                  /* the caller has loaded kernels of its own */
  struct cpg_cuda_program *urgent; /* the large ones that are interpreted meanwhile */

  /* A library's `stream` is set once the rest is ready. */
  struct {
    struct cublasContext *handle;
    void *stream, *workspace;
  } blas;
  struct {
    struct cusolverDnContext *handle;
    struct cusolverDnParams *defaults;
    struct gesvdjInfo *svd_defaults;
    struct syevjInfo *eig_defaults;
    void *stream, *host_workspace;
    size_t host_bytes;
  } solver;
  struct {
    struct cusparseContext *handle;
    struct cpg_cuda_matrix *matrices; /* those that have plans */
    const void *plan_being_made;
  } sparse;
} cpg_cuda_state;

/* These two are kept by prepared.c, which explains them. A newcomer takes the place of another. */
typedef struct {
  uint64_t key;
  int members, unrepeated;
} cpg_program_family;

typedef struct {
  uint64_t hash;
  int64_t steps; /* that it has run one at a time */
  bool came_again;
} cpg_sighting;

struct cpg_stream {
  int64_t references;
  void *handle;
  bool owned;
};

typedef struct {
  const struct cpg_backend *chosen, *started; /* the second is NULL, or the first */
  int selected;
  bool notice_due;
  char notice[512];
  cpg_stats counters;
  int64_t capacity; /* 0 until it is asked for */
  struct cpg_stream first_stream, *stream;
  void (*caches[CPG_MOST_CACHES])(void); /* each frees one */
  int cache_count;
  struct cpg_prepared_program *programs[CPG_PROGRAM_BUCKETS];
  int program_count;
  cpg_program_family families[CPG_PROGRAM_FAMILIES];
  cpg_sighting sightings[CPG_PROGRAM_BUCKETS];
  cpg_table listings, stencils; /* their kernels, by their orders */
  cpg_cpu_state cpu;
  cpg_cuda_state cuda;
} cpg_device_state;

extern cpg_device_state cpg_device __attribute__((visibility("hidden")));

#define cpg_counters (cpg_device.counters)

#endif

/* The cpu back end: host memory, and work that is done by the time each call returns. */
#include "block.h"
#include "core/base/error.h"
#include "core/base/interrupt.h"
#include "core/base/util.h"
#include "core/device/sparse.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum {
  /* The C library unmaps large blocks, and a fresh one faults in every page. So some are kept. */
  KEPT_LEAST_BYTES = 1 << 17,
  KEPT_MOST_BYTES = 1 << 30,
  ALIGNMENT = 64,
  LEAST_SHARED_CALLS = 1 << 13
};

extern const struct cpg_stream_backend cpg_cpu_streams;
extern const struct cpg_stencil_backend cpg_cpu_stencil;
extern const struct cpg_product_backend cpg_cpu_product;
extern const struct cpg_order_backend cpg_cpu_order;
extern const struct cpg_transform_backend cpg_cpu_transform;
extern const struct cpg_dense_backend cpg_cpu_dense;

static cpg_cpu_state *const cpu = &cpg_device.cpu;

static cpg_status succeed(void) { return CPG_OK; }

/* A child of `fork` has none of the threads that OpenMP would wait for. */
static void go_on_alone(void) { omp_set_num_threads(1); }

static cpg_status start(void) {
  return pthread_atfork(NULL, NULL, go_on_alone) == 0 ? CPG_OK : CPG_FAIL_HOST_MEMORY();
}

static int64_t physical_bytes(void) {
  static int64_t bytes;
  if (bytes == 0) bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return bytes;
}

static cpg_status describe(cpg_device_info *info) {
  snprintf(info->name, sizeof info->name, "host processor");
  info->multiprocessors = (int)sysconf(_SC_NPROCESSORS_ONLN);
  info->total_bytes = physical_bytes();
  info->idle_bytes = (int64_t)cpu->kept.bytes;
  info->available_bytes = info->total_bytes - cpg_counters.bytes_in_use;
  return CPG_OK;
}

static cpg_status inspect(int index, cpg_device_properties *properties) {
  (void)index;
  properties->single_double_ratio = 2; /* a vector register holds twice as many */
  properties->maps_host_memory = properties->supported = true;
  return describe(&properties->info);
}

static void trim(void) { cpg_release_kept(&cpu->kept, free); }

static cpg_status allocate(size_t bytes, void **memory) {
  if ((*memory = cpg_take_kept(&cpu->kept, bytes))) return CPG_OK;
  /* The system promises more than it has, and kills the process that uses it. */
  const bool fits =
      (int64_t)(bytes + cpu->kept.bytes) <= physical_bytes() - cpg_counters.bytes_in_use;
  return fits && posix_memalign(memory, ALIGNMENT, bytes) == 0 ? CPG_OK : CPG_FAIL_HOST_MEMORY();
}

static void release(void *memory, size_t bytes) {
  cpg_keep(&cpu->kept, memory, bytes, bytes < KEPT_LEAST_BYTES ? 0 : KEPT_MOST_BYTES, free);
}

static cpg_status copy(void *to, const void *from, size_t bytes) {
  memcpy(to, from, bytes);
  return CPG_OK;
}

static cpg_status download(void *host, const void *memory, size_t bytes) {
  CPG_TRY(cpg_check_interrupt());
  return copy(host, memory, bytes);
}

static cpg_mailbox *mailbox(void) { return &cpu->mailbox; }

static cpg_status take_flag(bool *raised) {
  const cpg_status status = cpg_check_interrupt();
  if (status == CPG_OK) *raised = cpu->flag;
  cpu->flag = false;
  return status;
}

static cpg_status run_routine(const cpg_routine *routine, int64_t count, const cpg_word *words,
                              int word_count) {
  (void)word_count;
  const int64_t calls = routine->team ? count * routine->team : count;
#pragma omp parallel for schedule(guided) if (calls >= LEAST_SHARED_CALLS)
  for (int64_t index = 0; index < count; index++) routine->run(index, words);
  return CPG_OK;
}

const cpg_backend cpg_cpu_backend = {.name = "cpu",
                                     .probe = succeed,
                                     .inspect = inspect,
                                     .start = start,
                                     .describe = describe,
                                     .allocate = allocate,
                                     .release = release,
                                     .trim = trim,
                                     .upload = copy,
                                     .download = download,
                                     .copy = copy,
                                     .synchronize = cpg_check_interrupt,
                                     .streams = &cpg_cpu_streams,
                                     .compile = cpg_cpu_compile,
                                     .forget = cpg_cpu_forget,
                                     .launch = cpg_cpu_launch,
                                     .lanes_of_sum = cpg_cpu_lanes_of_sum,
                                     .take_flag = take_flag,
                                     .mailbox = mailbox,
                                     .run_routine = run_routine,
                                     .wants_strips = true,
                                     .run_listing = cpg_cpu_run_listing,
                                     .stencil = &cpg_cpu_stencil,
                                     .product = &cpg_cpu_product,
                                     .order = &cpg_cpu_order,
                                     .sparse = &cpg_cpu_sparse,
                                     .transform = &cpg_cpu_transform,
                                     .dense = &cpg_cpu_dense};

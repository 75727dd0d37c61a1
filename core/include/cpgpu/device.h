/* The back end and its counters. */
#ifndef CPGPU_DEVICE_H
#define CPGPU_DEVICE_H

#include "types.h"

typedef struct {
  const char *backend; /* "cuda" or "cpu" */
  char name[256];
  int device_count; /* CUDA devices; 0 on the cpu back end */
  int capability_major, capability_minor;
  int driver_version, toolkit_version; /* 1000 * major + 10 * minor */
  int multiprocessors, clock_khz, warp_size;
  int max_block_threads, max_block_shared_bytes, max_block[3], max_grid[3];
  int64_t total_bytes, available_bytes;
  int64_t idle_bytes; /* held by the pool, for arrays to come */
} cpg_device_info;

typedef enum { CPG_SHARED_USE, CPG_EXCLUSIVE_USE, CPG_NO_USE } cpg_compute_mode;

typedef struct {
  cpg_device_info info;    /* with -1 for `available_bytes` and `idle_bytes` */
  char uuid[48];           /* "GPU-" and 32 digits in groups, or "" */
  char driver_release[32]; /* such as "580.65.06", or "" */
  int single_double_ratio; /* how many times faster single arithmetic is than double */
  cpg_compute_mode compute_mode;
  bool overlaps_transfers, limits_kernel_time, maps_host_memory;
  bool supported; /* the toolkit in use can compile for it */
  bool started;   /* by this process */
} cpg_device_properties;

typedef struct {
  int64_t launches;
  int64_t compiles; /* distinct kernels prepared by this process, from source or the disk cache */
  int64_t bytes_uploaded, bytes_downloaded;
  int64_t bytes_in_use, peak_bytes;
  int64_t waits; /* of the host for the device, downloads included */
} cpg_stats;

/* Chooses the back end if none is chosen yet. Every call that needs one does this itself. */
cpg_status cpg_backend_name(const char **name);
/* Fails, with the remedy, if the GPU could not be used. Chooses nothing. */
cpg_status cpg_probe_gpu(void);
/* Why the cpu back end was chosen without being asked for. Given once; otherwise NULL. */
const char *cpg_take_notice(void);
/* How many CUDA devices there are; 0 on the cpu back end. Starts none of them. */
cpg_status cpg_count_devices(int *count);
/* Counts from 0, which is the default. Refused once another device has been used. */
cpg_status cpg_select_device(int index);
int cpg_selected_device(void);
cpg_status cpg_describe_device(cpg_device_info *info);
/* Of any device, which is neither selected nor started. The cpu back end has the one index 0. */
cpg_status cpg_inspect_device(int index, cpg_device_properties *properties);
/* The bytes that arrays may take in all: what was available when this was first asked, within the
 * limit. It is an estimate, and much quicker than `cpg_describe_device`. */
cpg_status cpg_estimate_capacity(int64_t *bytes);
cpg_stats cpg_get_stats(void);
/* How often work was launched as the like of it had been before, with no planning. */
int64_t cpg_count_replays(void);
/* The folder of the kernel cache. `*trouble` is NULL, or says why nothing can be kept there. */
const char *cpg_cache_folder(const char **trouble);
/* Which of the GPU code that the build made suits the card. Without it, work is right but slower.
 * All are false on the cpu back end. */
typedef struct {
  bool kernels, interpreter, sort;
} cpg_prebuilt;
cpg_status cpg_find_prebuilt(cpg_prebuilt *found);
/* Lowers `peak_bytes` to what is in use now. */
void cpg_reset_peak(void);

/* Runs the pending work of every held array, but for those that are cheaper to recompute than to
 * store, and waits for the device. */
cpg_status cpg_wait(void);
/* While the library waits for the device or runs a procedure, it asks `check`, from any thread,
 * whether to give up. Work that is already queued still runs, and no array is harmed. */
void cpg_set_interrupt_check(bool (*check)(void));
/* Gives cached memory, plans and workspaces back. No array is lost. */
cpg_status cpg_free_caches(void);
/* Registers a function that frees a cache: for `cpg_free_caches`, and when memory runs out. It may
 * be called during any allocation, so it must leave alone whatever is in use. */
void cpg_on_trim(void (*free_cache)(void));

#endif

/* The contract of a back end. It fills one table, and runs work in the order of the calls.
 *
 *   this file    the table: memory, fused kernels and routines
 *   program.h    a fused kernel, made of the scalar functions of operation.h
 *   listing.h    a procedure, such as `arrayfun` runs
 *   stencil.h    several steps of a stencil at once
 *   stream.h     streams and events
 *   product.h, order.h, sparse.h, transform.h, dense.h    a table for each family of library calls
 *   kernel.h     the caller's own CUDA kernels
 *   state.h      all that is kept for the device
 *
 * cpu/ and cuda/ fill it, and source/ writes what a GPU compiles. They see addresses and types,
 * never arrays. Each may use memory.h and profile.h, as the layers above do. */
#ifndef CPG_BACKEND_H
#define CPG_BACKEND_H

#include "state.h"

typedef struct cpg_program cpg_program;
typedef struct cpg_arguments cpg_arguments;
typedef struct cpg_listing cpg_listing;

enum { CPG_ROUTINE_WORDS = 32 };

/* A function of kernels/routines/, called once for each index below a count, in any order and in
 * parallel. The same text serves both back ends. */
typedef struct {
  const char *function;
  void (*run)(cpg_i64 index, const cpg_word *words);
  int team;     /* unless 0, how many threads share each index: see kernels/routines/team.h */
  int together; /* unless 0, how many teams must fit in a multiprocessor's registers */
} cpg_routine;

#define CPG_ROUTINE(function) CPG_TEAM_ROUTINE(function, 0)
#define CPG_TEAM_ROUTINE(function, team)                                                           \
  { #function, function, team, 0 }

typedef enum { CPG_NO_LIBRARY, CPG_BLAS, CPG_FFT, CPG_SPARSE_SOLVER } cpg_library;

typedef struct cpg_backend {
  const char *name;
  /* Fails if this back end cannot run here, on the selected device. Creates no context. */
  cpg_status (*probe)(void);
  int (*count_devices)(void); /* NULL if it has none */
  /* Fills zeroed properties, for an index that exists. Creates no context. */
  cpg_status (*inspect)(int index, cpg_device_properties *properties);
  /* Called once, before any function below. */
  cpg_status (*start)(void);
  cpg_status (*describe)(cpg_device_info *info);
  cpg_prebuilt (*prebuilt)(void); /* NULL if it has no such code */

  cpg_status (*allocate)(size_t bytes, void **memory);
  void (*release)(void *memory, size_t bytes);
  void (*trim)(void);
  cpg_status (*upload)(void *memory, const void *host, size_t bytes);
  cpg_status (*download)(void *host, const void *memory, size_t bytes);
  cpg_status (*copy)(void *to, const void *from, size_t bytes);
  cpg_status (*synchronize)(void);
  const struct cpg_stream_backend *streams;

  /* Prepares a generated kernel. It and `program` then last until it is forgotten. */
  cpg_status (*compile)(const cpg_program *program, void **kernel);
  void (*forget)(void *kernel);
  cpg_status (*launch)(void *kernel, const cpg_program *program, const cpg_arguments *arguments);
  /* The order in which `launch` sums a vector. Each of so many lanes starts from zero, and adds
   * every so-manieth term. Then the last half of the lanes, rounded down, is added to the first
   * ones, until one is left. 0 if the vector is too long for its order to be so simple. */
  int (*lanes_of_sum)(int64_t length);
  /* Waits, tells whether a kernel's domain check has failed, and lowers the flag. If the wait is
   * interrupted, the flag is lowered when the kernel has ended. */
  cpg_status (*take_flag)(bool *raised);
  cpg_mailbox *(*mailbox)(void);
  cpg_status (*run_routine)(const cpg_routine *routine, int64_t count, const cpg_word *words,
                            int word_count);
  /* A routine is faster with a run of neighbouring elements for each index than with one. */
  bool wants_strips;
  /* Runs a typed procedure. `*kernel` starts as NULL, and is kept for listings of the same orders.
   */
  cpg_status (*run_listing)(const cpg_listing *listing, void **kernel);

  /* Fails if an entry below could not load it. NULL if the back end links its libraries. */
  cpg_status (*open_library)(cpg_library library);
  const struct cpg_stencil_backend *stencil;
  const struct cpg_product_backend *product;
  const struct cpg_order_backend *order;
  const struct cpg_sparse_backend *sparse;
  const struct cpg_transform_backend *transform;
  const struct cpg_dense_backend *dense;
} cpg_backend;

extern const cpg_backend cpg_cpu_backend;
extern const cpg_backend cpg_cuda_backend; /* in builds with CPG_WITH_CUDA */

/* Chooses and starts the back end on first use. */
cpg_status cpg_get_backend(const cpg_backend **backend);
/* NULL until then. */
static inline const cpg_backend *cpg_started_backend(void) { return cpg_device.started; }
/* Runs and counts a routine. */
cpg_status cpg_run_routine(const cpg_routine *routine, int64_t count, const cpg_word *words,
                           int word_count);

/* What this layer asks of the graph, which fills it in as the library is loaded. */
typedef struct {
  void (*reclaim_loans)(void);
  bool (*unpin_memory)(void);
  cpg_status (*start_pending)(void), (*wait)(void);
} cpg_graph_hooks;

extern cpg_graph_hooks cpg_hooks;

#endif

/* Several processes, which MPI's launcher or Slurm has started. Ranks count from 0, but from 1 in
 * messages. Without a launcher there is one, and MPI is never opened.
 *
 * Host bytes travel by MPI, and arrays by NCCL, or by MPI on the cpu back end. Nothing here is
 * lazy: transfers are started in the order of the calls. */
#ifndef CPGPU_RANKS_RANKS_H
#define CPGPU_RANKS_RANKS_H

#include "../sparse.h"

enum { CPG_ANY_RANK = -1, CPG_ANY_TAG = -1 };

/* Comes before the rest. The first call waits for every rank to make it. */
cpg_status cpg_start_ranks(int *rank, int *count);
/* Says that the process is about to end. The others are told `last_error`, which may be "". */
void cpg_prepare_farewell(const char *last_error);

typedef struct {
  const char *path, *version;
} cpg_found_library;

/* These open a library, but do not start it. They fail with the remedy. */
cpg_status cpg_find_mpi(cpg_found_library *found);
cpg_status cpg_find_nccl(cpg_found_library *found);

typedef struct {
  const char *bytes;
  size_t size;
  int count;
  cpg_array **arrays;
  /* Of one that was received. */
  int source;
  int64_t tag;
} cpg_parcel;

/* For one that was received, or NULL. */
void cpg_free_parcel(cpg_parcel *parcel);
/* As `cpg_sparse_from_entries` with no wait, for the places and values of another rank's matrix. */
cpg_status cpg_sparse_from_received(int64_t rows, int64_t columns, cpg_array *places,
                                    cpg_array *values, cpg_sparse **out);

/* Collectives are made of *rounds*, in which every rank takes part. If one fails, all do. */

/* Sends `out[k]` to rank k, and gets `in[k]` from it. NULL is sent as an empty parcel. The entries
 * of this rank are left alone. With `is_broadcast`, one rank sends, and the same to all. */
cpg_status cpg_swap_parcels(const cpg_parcel *const *out, bool is_broadcast, cpg_parcel **in);
/* Takes the place of that on a rank that cannot go on, so that the others fail with `cause`. */
void cpg_fail_round(const char *cause);

typedef enum {
  CPG_COMBINE_SUM,
  CPG_COMBINE_PRODUCT,
  CPG_COMBINE_MAX,
  CPG_COMBINE_MIN,
  CPG_COMBINATION_COUNT
} cpg_combination;

/* Whether the libraries' arithmetic is Octave's for this type. */
bool cpg_can_combine(cpg_combination how, cpg_dtype dtype);
/* Stores the arrays, settles their types, and makes unwritten `results` like them. That is all
 * that can fail on one rank alone, so it comes before the ranks agree. */
cpg_status cpg_prepare_to_combine(int count, cpg_array *const *arrays, cpg_array **results);
/* Fills the results, in one grouped call. The ranks have agreed on every type and size. */
cpg_status cpg_combine(cpg_combination how, int count, cpg_array *const *arrays,
                       cpg_array *const *results);

/* Messages between two ranks. Those with the same source and tag stay in order. */

/* May wait until the destination is in any of these calls, but not for its receive. */
cpg_status cpg_send_parcel(const cpg_parcel *parcel, int destination, int64_t tag);
/* Gives NULL if the source is waiting in a round, and so will never send. */
cpg_status cpg_receive_parcel(int source, int64_t tag, cpg_parcel **out);
/* The parcel that would be received now, borrowed; or NULL. */
cpg_status cpg_probe_parcel(int source, int64_t tag, const cpg_parcel **out);

#endif

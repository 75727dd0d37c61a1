/* What moves device memory between ranks: NCCL for a GPU, and MPI for the cpu back end. */
#ifndef CPG_COURIER_H
#define CPG_COURIER_H

#include "post.h"

typedef enum { CPG_SEND, CPG_RECEIVE, CPG_BROADCAST, CPG_COMBINE } cpg_transfer_kind;

typedef struct {
  cpg_transfer_kind kind;
  int peer;         /* or the source of a broadcast */
  const void *from; /* NULL where nothing is read */
  void *to;         /* NULL where nothing is written */
  size_t bytes;     /* never 0 */
  cpg_combination how;
  cpg_dtype dtype; /* that is combined: int8, int32, int64, float32 or float64 */
} cpg_transfer;

typedef struct {
  char bytes[128];
} cpg_team_name;

/* All the ranks, or two that need to talk before all have met. */
typedef struct {
  int count, place; /* of this rank */
  int pair[2];      /* the ranks, unless it has them all */
  void *handle;
} cpg_team;

/* One whose teams need no setting up has only `carry`. */
typedef struct {
  cpg_status (*open)(bool shares_card, bool is_one_machine);
  /* One member names the team, and then each joins it, which sets its handle. */
  cpg_status (*name_team)(cpg_team_name *name);
  cpg_status (*join)(const cpg_team_name *name, cpg_team *team);
  /* Starts the transfers as one group, in order with the device's other work. Their peers are
   * places in the team. */
  cpg_status (*carry)(const cpg_team *team, int count, const cpg_transfer *transfers);
  void (*leave)(const cpg_team *team);
} cpg_courier;

extern const cpg_courier cpg_nccl_courier; /* in builds with CPG_WITH_CUDA */

/* With every rank if `peer` is CPG_ANY_RANK, and otherwise with that one. They are known to be
 * making the same call. The `peer` of each transfer may be overwritten. */
cpg_status cpg_carry(int peer, int count, cpg_transfer *transfers);
/* Waits for all that was carried. */
cpg_status cpg_finish_carrying(void);
void cpg_leave_teams(void);

#endif

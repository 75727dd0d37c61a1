/* Forming teams, and the courier of the cpu back end. */
#include "courier.h"
#include "core/base/error.h"
#include "core/device/profile.h"
#include "core/device/stream.h"

static cpg_status start_collective(cpg_requests *requests, const cpg_transfer *t) {
  for (size_t done = 0; done < t->bytes; done += CPG_MOST_MPI_BYTES) {
    if (!CPG_PUSH(*requests, 0)) return CPG_FAIL_HOST_MEMORY();
    cpg_mpi_handle *request = &requests->items[requests->count - 1];
    const int bytes = (int)cpg_least((int64_t)(t->bytes - done), CPG_MOST_MPI_BYTES);
    char *place = (t->to ? (char *)t->to : (char *)t->from) + done;
    if (t->kind == CPG_BROADCAST)
      CPG_MPI_TRY(Ibcast(place, bytes, cpg_mpi.byte, t->peer, cpg_mpi.own, request));
    else
      CPG_MPI_TRY(Iallreduce((const char *)t->from + done, place,
                             bytes / (int)cpg_dtype_size(t->dtype), cpg_mpi.types[t->dtype],
                             cpg_mpi.operations[t->how], cpg_mpi.own, request));
  }
  return CPG_OK;
}

static cpg_status carry_by_mpi(const cpg_team *team, int count, const cpg_transfer *transfers) {
  cpg_requests requests = {0};
  cpg_status status = CPG_OK;
  for (const cpg_transfer *t = transfers; t < transfers + count && status == CPG_OK; t++) {
    const int peer = team->count == cpg_ranks.count ? t->peer : team->pair[t->peer];
    if (t->kind == CPG_SEND)
      status = cpg_start_sending(&requests, t->from, t->bytes, peer, CPG_TAG_ARRAY);
    else if (t->kind == CPG_RECEIVE)
      status = cpg_start_receiving(&requests, t->to, t->bytes, peer, CPG_TAG_ARRAY);
    else
      status = start_collective(&requests, t);
  }
  return cpg_finish_requests(&requests, status);
}

static const cpg_courier mpi_courier = {.carry = carry_by_mpi};

static const cpg_courier *courier;
/* One with each rank. The place of this rank holds the team of all. */
static cpg_team *teams;

typedef struct {
  bool has_gpu;
  int machine;
  char uuid[48];
} card;

static cpg_status describe_card(card *own, int *visible) {
  const cpg_backend *backend = NULL;
  cpg_device_properties properties;
  CPG_TRY(cpg_get_backend(&backend));
  CPG_TRY(cpg_inspect_device(cpg_selected_device(), &properties));
  own->has_gpu = backend != &cpg_cpu_backend;
  own->machine = cpg_ranks.peers[cpg_ranks.rank].machine;
  memcpy(own->uuid, properties.uuid, sizeof own->uuid);
  *visible = properties.info.device_count;
  courier = &mpi_courier;
#ifdef CPG_WITH_CUDA
  if (own->has_gpu) courier = &cpg_nccl_courier;
#endif
  return CPG_OK;
}

static int count_neighbours(void) {
  int count = 0;
  for (int k = 0; k < cpg_ranks.count; k++)
    count += cpg_ranks.peers[k].machine == cpg_ranks.peers[cpg_ranks.rank].machine;
  return count;
}

static bool is_any_shared(const card *cards, int count, int machine) {
  for (int k = 0; k < count; k++)
    for (int other = 0; other < k && cards[k].machine == machine; other++)
      if (cards[other].machine == machine && strcmp(cards[k].uuid, cards[other].uuid) == 0)
        return true;
  return false;
}

static cpg_status form(cpg_team *team, int peer) {
  const bool is_pair = peer != CPG_ANY_RANK;
  const int rank = cpg_ranks.rank, count = is_pair ? 2 : cpg_ranks.count;
  cpg_team made = {count,
                   is_pair ? rank > peer : rank,
                   {(int)cpg_least(rank, peer), (int)cpg_greatest(rank, peer)},
                   NULL};
  card own = {0}, cards[count];
  int visible = 0;
  CPG_TRY(cpg_confer(peer, describe_card(&own, &visible), &own, sizeof own, cards));
  for (int k = 0; k < count; k++)
    if (cards[k].has_gpu != own.has_gpu)
      return CPG_FAIL(CPG_ERROR_DEVICE, "some ranks have a GPU and others the cpu back end; run "
                                        "cpgpu.doctor on each machine, or set CPGPU_BACKEND");
  if (courier->join) {
    /* NCCL reads its settings once, so a pair must foresee whether other ranks share a card. */
    const bool must_share =
        count < cpg_ranks.count && count_neighbours() > visible && !getenv("CUDA_VISIBLE_DEVICES");
    cpg_team_name name = {{0}}, names[count];
    cpg_status status = courier->open(must_share || is_any_shared(cards, count, own.machine),
                                      count_neighbours() == cpg_ranks.count);
    if (status == CPG_OK && made.place == 0) status = courier->name_team(&name);
    CPG_TRY(cpg_confer(peer, status, &name, sizeof name, names));
    CPG_TRY(cpg_confer(peer, courier->join(&names[0], &made), NULL, 0, NULL));
  }
  *team = made;
  return CPG_OK;
}

cpg_status cpg_carry(int peer, int count, cpg_transfer *transfers) {
  if (!teams && !(teams = calloc((size_t)cpg_ranks.count, sizeof *teams)))
    return cpg_insist(CPG_FAIL_HOST_MEMORY());
  cpg_team *team = &teams[cpg_ranks.rank];
  if (team->count > 0 || cpg_ranks.count == 2) peer = CPG_ANY_RANK;
  if (peer != CPG_ANY_RANK) team = &teams[peer];
  if (team->count == 0) CPG_TRY(form(team, peer));
  if (count == 0) return CPG_OK;
  for (int k = 0; k < count && peer != CPG_ANY_RANK; k++) transfers[k].peer = 1 - team->place;
  cpg_count_launch("transfer between ranks");
  const cpg_status status = courier->carry(team, count, transfers);
  cpg_end_activity();
  return cpg_insist(status);
}

cpg_status cpg_finish_carrying(void) {
  return courier && courier->join ? cpg_streams()->finish_device() : CPG_OK;
}

/* In one order on all ranks, since leaving may wait for the other members. */
void cpg_leave_teams(void) {
  if (!teams || !courier || !courier->leave) return;
  for (int k = 0; k < cpg_ranks.count; k++)
    if (k != cpg_ranks.rank && teams[k].count > 0) courier->leave(&teams[k]);
  if (teams[cpg_ranks.rank].count > 0) courier->leave(&teams[cpg_ranks.rank]);
}

#ifndef CPG_WITH_CUDA
cpg_status cpg_find_nccl(cpg_found_library *found) {
  (void)found;
  return cpg_probe_gpu();
}
#endif

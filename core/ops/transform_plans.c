/* The cache of plans for transforms. Workspaces are not kept: they come from the pool each time. */
#include <string.h>

#include "../profile.h"
#include "../storage.h"
#include "transform_backend.h"

enum {
  MOST_BYTES = 256 << 20,
  /* No library tells what a plan holds. It is charged for its code, and for tables that at an
   * awkward length are several times as long as the transform. */
  FIXED_BYTES = 4 << 20,
  TABLE_ELEMENTS = 4,
  MOST_PLANS = MOST_BYTES / FIXED_BYTES
};

static cpg_transform_plan plans[MOST_PLANS]; /* the latest is last */
static int plan_count;
static bool latest_in_use;

static double plan_bytes(const cpg_transform *t) {
  double length = 0;
  for (int axis = 0; axis < t->rank; axis++) length += (double)t->lengths[axis];
  return FIXED_BYTES + length * TABLE_ELEMENTS * (t->single ? 8 : 16);
}

static cpg_transform_plan take_plan(int k) {
  const cpg_transform_plan plan = plans[k];
  memmove(&plans[k], &plans[k + 1], (size_t)(--plan_count - k) * sizeof plan);
  return plan;
}

static void drop_oldest(void) {
  cpg_transform_plan plan = take_plan(0);
  cpg_started_backend()->transform->destroy(&plan);
}

static void drop_idle(void) {
  while (plan_count > (latest_in_use ? 1 : 0)) drop_oldest();
}

/* A plan that is too large for the cache is kept alone, until another is needed. */
static void make_room(const cpg_transform *transform) {
  double bytes = plan_bytes(transform);
  for (int k = 0; k < plan_count; k++) bytes += plan_bytes(&plans[k].transform);
  while (plan_count > 0 && bytes > MOST_BYTES) {
    bytes -= plan_bytes(&plans[0].transform);
    drop_oldest();
  }
}

static bool same_transform(const cpg_transform *a, const cpg_transform *b) {
  return a->kind == b->kind && a->single == b->single && a->inner == b->inner &&
         a->outer == b->outer && memcmp(a->lengths, b->lengths, sizeof a->lengths) == 0;
}

static cpg_status make_latest(const cpg_backend *backend, const cpg_transform *transform) {
  cpg_transform_plan plan = {.transform = *transform};
  int k = plan_count - 1;
  while (k >= 0 && !same_transform(&plans[k].transform, transform)) k--;
  if (k >= 0) {
    plan = take_plan(k);
  } else {
    cpg_on_trim(drop_idle);
    make_room(transform);
    if (backend->transform->prepare(&plan) != CPG_OK) {
      /* The library allocates for itself, and the pool may have left it no room. */
      CPG_TRY(cpg_free_caches());
      CPG_TRY(backend->transform->prepare(&plan));
    }
  }
  plans[plan_count++] = plan;
  return CPG_OK;
}

cpg_status cpg_run_transform(const cpg_transform *transform, const void *in, void *out) {
  const cpg_backend *backend = NULL;
  void *workspace = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  CPG_TRY(make_latest(backend, transform));
  const size_t bytes = plans[plan_count - 1].workspace_bytes;
  latest_in_use = true;
  cpg_status status = cpg_allocate(bytes, &workspace);
  latest_in_use = false;
  if (status != CPG_OK) return status;
  cpg_count_launch("Fourier transform");
  status = backend->transform->run(&plans[plan_count - 1], in, out, workspace);
  cpg_free(workspace, bytes);
  return status;
}

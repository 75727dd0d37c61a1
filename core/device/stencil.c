#include "stencil.h"
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/source/source.h"
#include "profile.h"

enum { SHARED_BYTES = 48 << 10, LONGEST_STRIP = 16 };

_Static_assert(sizeof(cpg_stencil_order) == sizeof(void *) + 10 * sizeof(int), "no padding");

cpg_stencil_tile cpg_tile_of(const cpg_stencil *stencil) {
  static const int threads[][CPG_STENCIL_AXES] = {{256, 1, 1}, {64, 4, 1}, {16, 16, 1}};
  cpg_stencil_tile tile = {.padding = 0};
  memcpy(tile.dims, threads[stencil->rank - 1], sizeof tile.dims);
  for (int axis = 0, step = 1; axis < stencil->rank; step *= tile.dims[axis++])
    tile.padding += stencil->reach * step;
  const int room = SHARED_BYTES / (int)cpg_dtype_size(stencil->dtype) - 2 * tile.padding;
  tile.strip = (int)cpg_least(LONGEST_STRIP, room / (stencil->depth * CPG_STENCIL_THREADS));
  tile.dims[stencil->rank - 1] *= tile.strip;
  return tile;
}

cpg_status cpg_prepare_stencil(const cpg_stencil *stencil, int64_t points, void **kernel) {
  void **kept = cpg_table_find(&cpg_device.stencils, stencil, cpg_stencil_bytes(stencil));
  if (!kept) {
    if (!(kept = calloc(1, sizeof *kept))) return CPG_FAIL_HOST_MEMORY();
    const cpg_status status =
        cpg_table_add(&cpg_device.stencils, stencil, cpg_stencil_bytes(stencil), kept);
    if (status != CPG_OK) return free(kept), status;
    CPG_DUMP(cpg_stencil_source, stencil);
    cpg_counters.compiles++;
  }
  return cpg_started_backend()->stencil->prepare(stencil, points, kept, kernel);
}

cpg_status cpg_launch_stencil(void *kernel, const cpg_stencil *stencil,
                              const cpg_stencil_run *run) {
  cpg_counters.launches++;
  return CPG_ACTIVITY(CPG_LAUNCHING, "stencil steps", 0,
                      cpg_started_backend()->stencil->launch(kernel, stencil, run));
}

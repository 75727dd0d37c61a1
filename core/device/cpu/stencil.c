/* Runs a stencil's stages on tiles that stay in the cache, a row at a time. */
#include "core/device/stencil.h"
#include "block.h"
#include "core/base/error.h"
#include "core/base/util.h"

static const int TILES[][CPG_STENCIL_AXES] = {
    {CPG_BLOCK, 1, 1}, {CPG_BLOCK, 128, 1}, {128, 32, 32}};

/* One thread's state. */
typedef struct {
  const cpg_stencil *stencil;
  const cpg_stencil_run *run;
  int dims[CPG_STENCIL_AXES], corner[CPG_STENCIL_AXES]; /* of the tile */
  int64_t size;                                         /* of an element */
  char *stages[CPG_STENCIL_DEPTH + 1];                  /* the latest first, and then a spare one */
  char *slots;
} tile;

static int64_t place_in(const int *dims, int x, int y, int z) {
  return x + (int64_t)dims[0] * (y + (int64_t)dims[1] * z);
}

/* Copies what the array has of the tile, or back what the tile has inside its margins. */
static void exchange(const tile *t, char *stage, const cpg_stencil_array *array, bool stores) {
  int from[CPG_STENCIL_AXES], to[CPG_STENCIL_AXES];
  for (int axis = 0; axis < CPG_STENCIL_AXES; axis++) {
    from[axis] = (int)cpg_greatest(stores ? t->run->before[axis] : 0, -t->corner[axis]);
    to[axis] = (int)cpg_least(t->dims[axis] - (stores ? t->run->after[axis] : 0),
                              array->dims[axis] - t->corner[axis]);
  }
  for (int z = from[2]; z < to[2] && from[0] < to[0] && array->data; z++)
    for (int y = from[1]; y < to[1]; y++) {
      char *ours = stage + t->size * place_in(t->dims, from[0], y, z);
      char *theirs = (char *)array->data + t->size * place_in(array->dims, t->corner[0] + from[0],
                                                              t->corner[1] + y, t->corner[2] + z);
      memcpy(stores ? theirs : ours, stores ? ours : theirs, (size_t)(t->size * (to[0] - from[0])));
    }
}

static void mark_within(const tile *t, const cpg_word *box, const int *point, cpg_b8 *out) {
  bool inside = true;
  for (int64_t axis = 1; axis < t->stencil->rank; axis++)
    inside &= (uint64_t)(point[axis] - box[2 * axis].i64) < box[2 * axis + 1].u64;
  const int64_t from = cpg_greatest(box[0].i64 - point[0], 0);
  const int64_t to = cpg_least(box[0].i64 + box[1].i64 - point[0], t->dims[0]);
  memset(out, 0, (size_t)t->dims[0]);
  if (inside && from < to) memset(out + from, 1, (size_t)(to - from));
}

static int64_t held(const cpg_word *axis, int coordinate) {
  return cpg_greatest(0, cpg_least(coordinate + axis[0].i64, axis[1].i64 - 1)) * axis[2].i64;
}

static const void *load_row(const tile *t, const cpg_word *words, const int *point, size_t size,
                            void *out) {
  int64_t places[CPG_BLOCK], start = 0;
  for (int64_t axis = 1; axis < t->stencil->rank; axis++)
    start += held(words + 1 + 3 * axis, point[axis]);
  const int64_t first = held(words + 1, point[0]),
                last = held(words + 1, point[0] + t->dims[0] - 1);
  cpg_lanes index = {NULL, start + first, first == last ? 0 : words[3].i64};
  if (last - first != index.step * (t->dims[0] - 1)) {
    for (int x = 0; x < t->dims[0]; x++) places[x] = start + held(words + 1, point[0] + x);
    index.data = places;
  }
  return cpg_load_lanes(t->dims[0], size, out, words[0].in, index, false);
}

static void compute_row(const tile *t, const cpg_stencil_order *orders, const cpg_word *words,
                        int y, int z) {
  const int point[] = {t->corner[0], t->corner[1] + y, t->corner[2] + z}, count = t->dims[0];
  const void *values[CPG_STENCIL_ORDERS];
  for (int k = 0;; k++) {
    const cpg_stencil_order *order = &orders[k];
    const size_t size = cpg_dtype_size(order->dtype);
    const void *in[3];
    for (int j = 0; j < 3; j++) in[j] = order->in[j] == CPG_NO_VALUE ? NULL : values[order->in[j]];
    void *out = t->slots + (size_t)k * CPG_SLOT_BYTES;
    values[k] = out;
    switch (order->code) {
    case CPG_STENCIL_CONSTANT:
      if (y == 0 && z == 0) cpg_fill_lanes(count, size, out, words + order->word);
      break;
    case CPG_STENCIL_WITHIN: mark_within(t, words + order->word, point, out); break;
    case CPG_STENCIL_NEIGHBOUR:
      values[k] =
          t->stages[order->back - 1] +
          t->size * place_in(t->dims, order->offset[0], y + order->offset[1], z + order->offset[2]);
      break;
    case CPG_STENCIL_LOAD: values[k] = load_row(t, words + order->word, point, size, out); break;
    case CPG_STENCIL_APPLY: order->variant->loop(count, out, in[0], in[1]); break;
    case CPG_STENCIL_SELECT: cpg_select_lanes(count, size, out, in[0], in[1], in[2]); break;
    case CPG_STENCIL_RESULT:
      if (in[0])
        memcpy(t->stages[t->stencil->depth] + t->size * place_in(t->dims, 0, y, z), in[0],
               (size_t)count * size);
      return;
    }
  }
}

static const cpg_stencil_order *orders_of(const cpg_stencil *stencil, int phase) {
  const cpg_stencil_order *order = stencil->orders;
  for (phase %= stencil->period; phase > 0; order++) phase -= order->code == CPG_STENCIL_RESULT;
  return order;
}

static void run_tile(tile *t) {
  const cpg_stencil_run *run = t->run;
  const int depth = t->stencil->depth;
  for (int k = 0; k < depth; k++) exchange(t, t->stages[k], &run->in[k], false);
  for (int64_t stage = 0; stage < run->stages; stage++) {
    const cpg_stencil_order *orders = orders_of(t->stencil, run->phase + (int)stage);
    for (int row = 0; row < t->dims[1] * t->dims[2]; row++)
      compute_row(t, orders, run->words + stage * t->stencil->stage_words, row % t->dims[1],
                  row / t->dims[1]);
    char *made = t->stages[depth];
    memmove(t->stages + 1, t->stages, (size_t)depth * sizeof *t->stages);
    t->stages[0] = made;
  }
  for (int k = 0; k < depth; k++) exchange(t, t->stages[k], &run->out[k], true);
}

static cpg_status launch(void *kernel, const cpg_stencil *stencil, const cpg_stencil_run *run) {
  (void)kernel;
  tile shape = {stencil, run, .size = (int64_t)cpg_dtype_size(stencil->dtype)};
  int64_t counts[CPG_STENCIL_AXES], useful[CPG_STENCIL_AXES], total = 1;
  for (int axis = 0; axis < CPG_STENCIL_AXES; axis++) {
    const int margins = run->before[axis] + run->after[axis];
    total *= counts[axis] =
        cpg_divide_up(run->extents[axis], TILES[stencil->rank - 1][axis] - margins);
    useful[axis] = cpg_divide_up(run->extents[axis], counts[axis]);
    shape.dims[axis] = (int)useful[axis] + margins;
  }
  const int reach = stencil->reach;
  const int64_t padding = shape.size * place_in(shape.dims, reach, stencil->rank > 1 ? reach : 0,
                                                stencil->rank > 2 ? reach : 0);
  const int64_t bytes = shape.size * place_in(shape.dims, 0, 0, shape.dims[2]);
  const int64_t slot_bytes = stencil->length * CPG_SLOT_BYTES;
  bool starved = false;
#pragma omp parallel if (total > 1) reduction(|| : starved)
  {
    tile t = shape;
    t.slots = calloc(1, (size_t)(slot_bytes + 2 * padding + (stencil->depth + 1) * bytes));
    for (int k = 0; k <= stencil->depth && t.slots; k++)
      t.stages[k] = t.slots + slot_bytes + padding + k * bytes;
#pragma omp for schedule(guided) nowait
    for (int64_t number = 0; number < total; number++) {
      for (int64_t axis = 0, rest = number; axis < CPG_STENCIL_AXES; rest /= counts[axis++])
        t.corner[axis] = (int)(rest % counts[axis] * useful[axis]) - run->before[axis];
      starved |= !t.slots;
      if (t.slots) run_tile(&t);
    }
    free(t.slots);
  }
  return starved ? CPG_FAIL_HOST_MEMORY() : CPG_OK;
}

static cpg_status prepare(const cpg_stencil *stencil, int64_t points, void **kept, void **kernel) {
  (void)stencil, (void)points;
  *kernel = (void *)kept;
  return CPG_OK;
}

const struct cpg_stencil_backend cpg_cpu_stencil = {prepare, launch};

/* Shares a program's blocks among threads, and carries out its reductions. A reduction's order
 * depends on its layout alone, never on the number of threads. */
#include "block.h"
#include "core/base/error.h"
#include "core/base/util.h"

enum {
  SHORT_LOOP = 32,        /* too short to fill lanes with */
  CHUNK = 64 * CPG_BLOCK, /* of a long reduction, for one thread */
  LEAST_SHARED_WORK = 1 << 18
};

typedef struct {
  cpg_c128 value;
  int64_t place;
} total;

/* Lanes run across outputs, each reduced from first to last, or else along the reduced loop. */
typedef struct {
  bool along;
  int lane_loop;
  int64_t lanes;  /* the extent of that loop */
  int64_t pieces; /* of that loop, a task each */
  int64_t tasks;
  int first_reduction;
  total *partials; /* a row for each reduction, if lanes run along and there are several pieces */
} schedule;

static bool runs_along(const cpg_layout *layout) {
  return layout->inner < SHORT_LOOP && layout->length >= SHORT_LOOP;
}

int cpg_cpu_lanes_of_sum(int64_t length) {
  if (!runs_along(&(cpg_layout){1, length, 1})) return 1;
  return length > CHUNK ? 0 : (int)cpg_least(CPG_BLOCK, length);
}

static schedule make_schedule(const cpg_program *program, const cpg_arguments *arguments) {
  const cpg_layout *layout = &arguments->layout;
  schedule plan = {.lanes = 1, .first_reduction = program->length, .lane_loop = -1};
  while (cpg_reduces(program->instructions[plan.first_reduction - 1].code)) plan.first_reduction--;
  plan.along = program->reduces && runs_along(layout);
  if (plan.along) {
    plan.lane_loop = program->loops;
    plan.lanes = layout->length;
    plan.pieces = arguments->in_order ? 1 : cpg_divide_up(layout->length, CHUNK);
    plan.tasks = plan.pieces * arguments->outputs;
    return plan;
  }
  for (int loop = 0; loop < program->loops && plan.lanes < SHORT_LOOP; loop++) {
    if (arguments->extents[loop] <= plan.lanes) continue;
    plan.lane_loop = loop;
    plan.lanes = arguments->extents[loop];
  }
  plan.pieces = cpg_divide_up(plan.lanes, CPG_BLOCK);
  plan.tasks = plan.pieces * (arguments->outputs / plan.lanes);
  return plan;
}

/* Gives the outputs of the task's first block. */
static cpg_lanes enter_task(cpg_worker *worker, const schedule *plan, int64_t task) {
  cpg_lanes output = {0};
  int64_t stride = 1;
  for (int loop = 0; loop < worker->program->loops; loop++) {
    const int64_t extent = worker->arguments->extents[loop];
    const bool in_lanes = loop == plan->lane_loop;
    const int64_t steps = in_lanes ? plan->pieces : extent;
    worker->coordinates[loop] = task % steps * (in_lanes ? CPG_BLOCK : 1);
    task /= steps;
    output.base += worker->coordinates[loop] * stride;
    if (in_lanes) output.step = stride;
    stride *= extent;
  }
  worker->coordinates[worker->program->loops] = task * CHUNK;
  return output;
}

static int64_t *places_of(const cpg_worker *worker, int k) {
  return (int64_t *)((char *)cpg_slot(worker, k) + CPG_SLOT_BYTES);
}

static void start_totals(cpg_worker *worker, const schedule *plan, int count) {
  for (int k = plan->first_reduction; k < worker->program->length; k++) {
    const cpg_instruction *reduction = &worker->program->instructions[k];
    cpg_fill_lanes(count, cpg_dtype_size(reduction->dtype), cpg_slot(worker, k),
                   &worker->arguments->words[reduction->word]);
    if (cpg_picks_best(reduction->code))
      memset(places_of(worker, k), 0, (size_t)count * sizeof(int64_t));
  }
}

/* Adds a block, whose elements come after those already added, to the totals of its lanes. */
static void add_block(cpg_worker *worker, const schedule *plan, int count) {
  const int64_t first = worker->coordinates[worker->program->loops];
  for (int k = plan->first_reduction; k < worker->program->length; k++) {
    const cpg_instruction *reduction = &worker->program->instructions[k];
    const size_t size = cpg_dtype_size(reduction->dtype);
    const char *values = worker->values[reduction->in[1]].data;
    void *totals = cpg_slot(worker, k);
    if (plan->along && worker->arguments->in_order) {
      for (int lane = 0; lane < count; lane++)
        reduction->variant->loop(1, totals, totals, values + (size_t)lane * size);
    } else if (reduction->code == CPG_CODE_WEIGH) {
      cpg_weigh_lanes(count, reduction->dtype, totals, values,
                      worker->arguments->words[reduction->word + CPG_SCALAR_WORDS + 1].in,
                      cpg_lanes_of(worker, reduction->in[0]));
    } else if (reduction->code == CPG_CODE_FOLD) {
      reduction->variant->loop(count, totals, totals, values);
    } else {
      cpg_b8 beats[CPG_BLOCK];
      int64_t *places = places_of(worker, k);
      reduction->variant->loop(count, beats, values, totals);
      if (!memchr(beats, 1, (size_t)count)) continue;
      cpg_select_lanes(count, size, totals, beats, values, totals);
      for (int lane = 0; lane < count; lane++)
        places[lane] = beats[lane] ? first + (plan->along ? lane : 0) : places[lane];
    }
  }
}

/* Merges `count` totals with as many others. */
static void merge(const cpg_instruction *reduction, int count, void *values, int64_t *places,
                  const void *others, const int64_t *other_places) {
  if (!cpg_picks_best(reduction->code)) {
    reduction->variant->loop(count, values, values, others);
    return;
  }
  cpg_b8 wins[CPG_BLOCK], loses[CPG_BLOCK];
  reduction->variant->loop(count, wins, others, values);
  reduction->variant->loop(count, loses, values, others);
  for (int lane = 0; lane < count; lane++) {
    wins[lane] |= !loses[lane] && other_places[lane] < places[lane];
    if (wins[lane]) places[lane] = other_places[lane];
  }
  cpg_select_lanes(count, cpg_dtype_size(reduction->dtype), values, wins, others, values);
}

static void store_totals(const cpg_instruction *reduction, const cpg_word *words, int count,
                         const cpg_lanes *output, const void *values, const int64_t *places) {
  void *array = words[reduction->word + CPG_SCALAR_WORDS].out;
  if (reduction->code == CPG_CODE_BEST_PLACE)
    cpg_store_lanes(count, sizeof *places, array, output, places);
  else
    cpg_store_lanes(count, cpg_dtype_size(reduction->dtype), array, output, values);
}

static void run_across(cpg_worker *worker, const schedule *plan, int64_t task) {
  const cpg_program *program = worker->program;
  const cpg_lanes output = enter_task(worker, plan, task);
  const int64_t first = plan->lane_loop < 0 ? 0 : worker->coordinates[plan->lane_loop];
  const int count = (int)cpg_least(CPG_BLOCK, plan->lanes - first);
  start_totals(worker, plan, count);
  for (int64_t place = 0; place < worker->arguments->layout.length; place++) {
    worker->coordinates[program->loops] = place;
    cpg_run_block(worker, count);
    add_block(worker, plan, count);
  }
  for (int k = plan->first_reduction; k < program->length; k++)
    store_totals(&program->instructions[k], worker->arguments->words, count, &output,
                 cpg_slot(worker, k), places_of(worker, k));
}

static void run_along(cpg_worker *worker, const schedule *plan, int64_t task) {
  const cpg_program *program = worker->program;
  const cpg_lanes output = enter_task(worker, plan, task);
  int64_t *place = &worker->coordinates[program->loops];
  const int64_t end = plan->pieces > 1 ? cpg_least(plan->lanes, *place + CHUNK) : plan->lanes;
  const int width = worker->arguments->in_order ? 1 : (int)cpg_least(CPG_BLOCK, end - *place);
  start_totals(worker, plan, width);
  for (; *place < end; *place += CPG_BLOCK) {
    const int count = (int)cpg_least(CPG_BLOCK, end - *place);
    cpg_run_block(worker, count);
    add_block(worker, plan, count);
  }
  for (int k = plan->first_reduction; k < program->length; k++) {
    const cpg_instruction *reduction = &program->instructions[k];
    const size_t size = cpg_dtype_size(reduction->dtype);
    char *values = cpg_slot(worker, k);
    int64_t *places = places_of(worker, k);
    for (int left = width; left > 1; left -= left / 2) {
      const int kept = left - left / 2;
      merge(reduction, left / 2, values, places, values + (size_t)kept * size, places + kept);
    }
    if (!plan->partials) {
      store_totals(reduction, worker->arguments->words, 1, &output, values, places);
      continue;
    }
    total *partial = &plan->partials[(k - plan->first_reduction) * plan->tasks + task];
    memcpy(&partial->value, values, size);
    if (cpg_picks_best(reduction->code)) partial->place = *places;
  }
}

static void merge_partials(const cpg_program *program, const cpg_arguments *arguments,
                           const schedule *plan) {
  for (int k = plan->first_reduction; k < program->length; k++) {
    const cpg_instruction *reduction = &program->instructions[k];
    for (int64_t output = 0; output < arguments->outputs; output++) {
      total *sum = &plan->partials[(k - plan->first_reduction) * plan->tasks + output];
      for (int64_t piece = 1; piece < plan->pieces; piece++) {
        const total *other = sum + piece * arguments->outputs;
        merge(reduction, 1, &sum->value, &sum->place, &other->value, &other->place);
      }
      store_totals(reduction, arguments->words, 1, &(cpg_lanes){.base = output}, &sum->value,
                   &sum->place);
    }
  }
}

/* One thread's share of the tasks. A thread with no memory still has to meet the others. */
static void work(cpg_worker *worker, const schedule *plan, bool *starved) {
  const size_t slot_bytes = (size_t)worker->kernel->slot_count * CPG_SLOT_BYTES;
  worker->memory = malloc(slot_bytes + (size_t)worker->program->length * sizeof(cpg_lanes));
  if (worker->memory) {
    worker->values = (cpg_lanes *)(worker->memory + slot_bytes);
    cpg_load_constants(worker, (int)cpg_least(CPG_BLOCK, plan->lanes));
  } else {
#pragma omp atomic write
    *starved = true;
  }
#pragma omp barrier
  if (!*starved) {
#pragma omp for schedule(guided) nowait
    for (int64_t task = 0; task < plan->tasks; task++)
      (plan->along ? run_along : run_across)(worker, plan, task);
  }
  free(worker->memory);
}

cpg_status cpg_cpu_launch(void *compiled, const cpg_program *program,
                          const cpg_arguments *arguments) {
  const cpg_cpu_kernel *kernel = compiled;
  schedule plan = make_schedule(program, arguments);
  const size_t reductions = (size_t)(program->length - plan.first_reduction);
  if (reductions > 0 && plan.along && plan.pieces > 1) {
    plan.partials = calloc((size_t)plan.tasks, reductions * sizeof(total));
    if (!plan.partials) return CPG_FAIL_HOST_MEMORY();
  }
  const int64_t points = arguments->outputs * arguments->layout.length;
  const bool shared = plan.tasks > 1 && points >= LEAST_SHARED_WORK / (kernel->cost + 1);
  bool starved = false, raised = false;
#pragma omp parallel if (shared) reduction(|| : raised)
  {
    cpg_worker worker = {kernel, program, arguments, .lane_loop = plan.lane_loop};
    work(&worker, &plan, &starved);
    raised = worker.raised;
  }
  cpg_device.cpu.flag |= raised;
  if (plan.partials && !starved) merge_partials(program, arguments, &plan);
  free(plan.partials);
  if (starved) return CPG_FAIL_HOST_MEMORY();
  return program->sequel ? cpg_cpu_launch(kernel->sequel, program->sequel, arguments->sequel)
                         : CPG_OK;
}

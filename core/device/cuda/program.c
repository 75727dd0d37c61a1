/* When a program is compiled. Compiling takes as long as thousands of small launches, so small work
 * is interpreted until it has come round a few times, and then while another process compiles it.
 * Large work is interpreted only to let several kernels compile at once. Once it has come round
 * again, or if the caller waits for the whole device, the next wait finishes its compile: whatever
 * is timed after that runs at full speed. */
#include "program.h"
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/stencil.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_SMALL_POINTS = 1 << 14,
  RUNS_BEFORE_COMPILING = 2,
  MOST_INTERPRETED_RUNS = 128,
  /* Instructions times points, in all the runs of one program: roughly the time of a compile. */
  MOST_INTERPRETED_STEPS = 2000000000,
  /* A stencil is compiled once its stages have had this many points, or at least so many runs. */
  LEAST_STENCIL_POINTS = 1 << 24,
  MOST_STENCIL_RUNS = 32
};

typedef struct cpg_cuda_program {
  const cpg_program *program; /* NULL for a stencil */
  CUfunction compiled;
  CUmodule module; /* of that */
  cpg_cuda_build *build;
  int runs;
  int64_t steps;
  bool is_urgent;
  struct cpg_cuda_program *next_urgent;
} state;

cpg_status cpg_cuda_compile_program(const cpg_program *program, void **kernel) {
  state *fresh = calloc(1, sizeof *fresh);
  if (!fresh) return CPG_FAIL_HOST_MEMORY();
  fresh->program = program;
  *kernel = fresh;
  return CPG_OK;
}

void cpg_cuda_forget_program(void *prepared) {
  state *kernel = prepared, **link = &cpg_gpu->urgent;
  while (*link && *link != kernel) link = &(*link)->next_urgent;
  if (*link) *link = kernel->next_urgent;
  if (kernel->build) cpg_cuda_drop_build(kernel->build);
  if (kernel->compiled && cpg_cuda_usable() && cpg_driver.cuCtxSynchronize() == CUDA_SUCCESS)
    (void)cpg_driver.cuModuleUnload(kernel->module);
  free(kernel);
}

static cpg_status begin_compiling(state *kernel) {
  if (kernel->build) return CPG_OK;
  char *source = NULL;
  CPG_TRY(cpg_program_source(kernel->program, &source));
  const cpg_status status = cpg_cuda_begin_build(source, &kernel->build);
  free(source);
  return status;
}

static cpg_status finish_compiling(state *kernel) {
  if (kernel->compiled || !(kernel->program || kernel->build)) return CPG_OK;
  CPG_TRY(begin_compiling(kernel));
  cpg_cuda_build *build = kernel->build;
  kernel->build = NULL;
  return cpg_cuda_load_build(build, &kernel->module, &kernel->compiled);
}

/* A failure is met again, and reported, when that kernel is next launched. */
cpg_status cpg_cuda_prepare_to_wait(bool for_everything) {
  CPG_TRY(cpg_cuda_enter());
  for (state **link = &cpg_gpu->urgent; *link;) {
    state *kernel = *link;
    const bool is_due = for_everything || kernel->runs > 1;
    if (!is_due && kernel->build && !cpg_cuda_advance_build(kernel->build)) {
      link = &kernel->next_urgent;
      continue;
    }
    for (state *other = kernel; is_due && other; other = other->next_urgent)
      if (other->build) cpg_cuda_advance_build(other->build);
    if (is_due && finish_compiling(kernel) != CPG_OK) kernel->steps = MOST_INTERPRETED_STEPS;
    kernel->is_urgent = false;
    *link = kernel->next_urgent;
  }
  return CPG_OK;
}

static void make_urgent(state *kernel) {
  if (kernel->is_urgent) return;
  kernel->is_urgent = true;
  kernel->next_urgent = cpg_gpu->urgent;
  cpg_gpu->urgent = kernel;
}

static bool compiles_at_once(void) {
  const char *setting = getenv("CPGPU_INTERPRET");
  return setting && strcmp(setting, "0") == 0;
}

static bool should_interpret(state *kernel, const cpg_arguments *arguments) {
  const int64_t points = arguments->outputs * arguments->layout.length;
  if (compiles_at_once() || kernel->runs == MOST_INTERPRETED_RUNS ||
      points > (MOST_INTERPRETED_STEPS - kernel->steps) / kernel->program->length)
    return false;
  kernel->steps += points * kernel->program->length;
  if (++kernel->runs <= RUNS_BEFORE_COMPILING && points <= MOST_SMALL_POINTS) return true;
  if (begin_compiling(kernel) != CPG_OK || cpg_cuda_advance_build(kernel->build)) return false;
  if (points > MOST_SMALL_POINTS) make_urgent(kernel);
  return true;
}

cpg_status cpg_cuda_launch_program(void *prepared, const cpg_program *program,
                                   const cpg_arguments *arguments) {
  state *kernel = prepared;
  cpg_word few[CPG_MOST_PARAMETER_WORDS];
  if (!kernel->compiled && should_interpret(kernel, arguments)) {
    cpg_program first = *program;
    cpg_word later[CPG_MOST_PARAMETER_WORDS];
    first.sequel = NULL;
    CUfunction interpreter = cpg_cuda_interpreter_for(&first, few);
    if (interpreter && (!program->sequel || cpg_cuda_interpreter_for(program->sequel, later))) {
      CPG_TRY(cpg_cuda_launch_with(interpreter, &first, arguments, true, few));
      if (!program->sequel) return CPG_OK;
      return cpg_cuda_launch_with(interpreter, program->sequel, arguments->sequel, true, later);
    }
  }
  CPG_TRY(finish_compiling(kernel));
  const size_t count = (size_t)cpg_parameter_words(program);
  cpg_word *words = count > CPG_MOST_PARAMETER_WORDS ? malloc(count * sizeof *words) : few;
  if (!words) return CPG_FAIL_HOST_MEMORY();
  const cpg_status status =
      cpg_cuda_launch_with(kernel->compiled, program, arguments, false, words);
  if (words != few) free(words);
  return status;
}

/* Its stages run one by one meanwhile, so only a wait for the whole device waits for it. */
static cpg_status prepare_stencil(const cpg_stencil *stencil, int64_t points, void **kept,
                                  void **out) {
  if (!*kept) CPG_TRY(cpg_cuda_compile_program(NULL, kept));
  state *kernel = *kept;
  if (kernel->steps < LEAST_STENCIL_POINTS) {
    kernel->steps += compiles_at_once()
                         ? LEAST_STENCIL_POINTS
                         : cpg_greatest(points, LEAST_STENCIL_POINTS / MOST_STENCIL_RUNS);
    if (kernel->steps < LEAST_STENCIL_POINTS) return *out = NULL, CPG_OK;
    char *source = NULL;
    CPG_TRY(cpg_stencil_source(stencil, &source));
    const cpg_status status = cpg_cuda_begin_build(source, &kernel->build);
    free(source);
    CPG_TRY(status);
    make_urgent(kernel);
  }
  if (kernel->build && (compiles_at_once() || cpg_cuda_advance_build(kernel->build)))
    CPG_TRY(finish_compiling(kernel));
  *out = kernel->compiled;
  return CPG_OK;
}

static cpg_status launch_stencil(void *kernel, const cpg_stencil *stencil,
                                 const cpg_stencil_run *run) {
  const cpg_stencil_tile tile = cpg_tile_of(stencil);
  cpg_kernel_geometry geometry = {.grid = {1, 1, 1}, .block = {CPG_STENCIL_THREADS, 1, 1}};
  for (int axis = 0; axis < stencil->rank; axis++)
    geometry.grid[0] *= (unsigned)cpg_divide_up(
        run->extents[axis], tile.dims[axis] - run->before[axis] - run->after[axis]);
  return cpg_cuda_launch(kernel, &geometry, run);
}

const struct cpg_stencil_backend cpg_cuda_stencil = {prepare_stencil, launch_stencil};
